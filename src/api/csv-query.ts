import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  getOperationAST,
  isListType,
  Kind,
  parse,
  print,
  type SelectionSetNode,
  visit,
} from 'graphql';
import { badInput, type ErrorCode, UserError } from '../corpus/errors.ts';
import { unknownName } from '../corpus/suggest.ts';
import { quote } from '../corpus/text.ts';
import type { Engine } from '../engine/engine.ts';
import { csvLines } from '../render/csv.ts';
import { executeRequest, type Request } from './execute.ts';
import type { BugReport } from './format-error.ts';
import { createSchema } from './schema.ts';

type Path = readonly string[];
type Parent = { selectionSet?: SelectionSetNode };
type Tree = { [key: string]: unknown } | null | undefined;

const PAGE_KEY = 'csvPageInfo';
/** Every page repeats the analysis, so pages grow for as long as the limits allow. */
const FIRST_PAGE_LENGTH = 250;
const PAGE_GROWTH = 4;

function keyOf({ alias, name }: FieldNode): string {
  return (alias ?? name).value;
}

function field(text: string): FieldNode {
  return (getOperationAST(parse(`{ ${text} }`))?.selectionSet.selections ?? [])[0] as FieldNode;
}

/** Spells out fragments and merges fields of one name. No type in the schema is abstract, so their conditions all hold. */
function fieldsOf(document: DocumentNode, parents: readonly Parent[]): FieldNode[] {
  return parents
    .flatMap(({ selectionSet }) => selectionSet?.selections ?? [])
    .flatMap((selection) => {
      if (selection.kind === Kind.FIELD) return selection;
      const named = selection.kind === Kind.FRAGMENT_SPREAD ? selection.name.value : undefined;
      const fragment = document.definitions.find(
        (definition) => definition.kind === Kind.FRAGMENT_DEFINITION && definition.name.value === named,
      );
      return fieldsOf(document, [(fragment ?? selection) as Parent]);
    });
}

function below(document: DocumentNode, fields: readonly FieldNode[], key: string): FieldNode[] {
  return fieldsOf(document, fields).filter((child) => keyOf(child) === key);
}

function keysBelow(document: DocumentNode, fields: readonly FieldNode[]): string[] {
  return [...new Set(fieldsOf(document, fields).map(keyOf))];
}

/** The path to each leaf, in the order of the query. */
function columnsOf(document: DocumentNode, fields: readonly FieldNode[]): Path[] {
  if (!fields[0].selectionSet) return [[]];
  return keysBelow(document, fields).flatMap((key) =>
    columnsOf(document, below(document, fields, key)).map((path) => [key, ...path]),
  );
}

/** The leaf at a path, inside a list for each list on the way to it. */
function leavesAt(value: unknown, path: Path): unknown {
  if (Array.isArray(value)) return value.map((entry) => leavesAt(entry, path));
  return path.length === 0 || value == null ? value : leavesAt((value as Tree)?.[path[0]], path.slice(1));
}

function depthOf(value: unknown): number {
  return Array.isArray(value) ? 1 + value.reduce((most, entry) => Math.max(most, depthOf(entry)), 0) : 0;
}

/** Joined by bars, since titles hold commas and semicolons: one between leaves, two between lists of them. */
function cellOf(leaves: unknown): unknown {
  if (!Array.isArray(leaves)) return leaves;
  return leaves.length === 1 ? cellOf(leaves[0]) : leaves.map(cellOf).join(` ${'|'.repeat(depthOf(leaves))} `);
}

function rowOf(entry: unknown, columns: readonly Path[]): unknown[] {
  return Array.isArray(entry) ? entry : columns.map((path) => cellOf(leavesAt(entry, path)));
}

interface Target {
  /** To the list's entries in a reply. */
  path: Path;
  entries: FieldNode[];
  /** The fields that take `after`, if the list comes in pages. */
  pages?: FieldNode[];
}

function findTarget(schema: GraphQLSchema, document: DocumentNode, { operationName }: Request, given: string): Target {
  const operation = getOperationAST(document, operationName);
  if (operation?.operation !== 'query') throw badInput('--csv needs one query.');
  let fields = [{ selectionSet: operation.selectionSet } as FieldNode];
  let type = schema.getQueryType() as GraphQLObjectType;
  const path = given.replace(/^data\./, '').split('.');
  for (const [depth, key] of path.entries()) {
    const found = below(document, fields, key);
    if (found.length === 0) throw unknownName('field in the query named', key, keysBelow(document, fields));
    const definition: GraphQLField<unknown, unknown> | undefined = type.getFields()[found[0].name.value];
    if (definition?.args.some(({ name }) => name === 'after')) {
      const nodes = fieldsOf(document, found).filter(({ name }) => name.value === 'nodes');
      if (nodes.length === 0) throw badInput(`Select \`nodes\` under ${quote(key)}: they are the table's rows.`);
      const nodesKey = keyOf(nodes[0]);
      if (depth < path.length - 1 && path.slice(depth + 1).join() !== nodesKey) break;
      return { path: [...path.slice(0, depth + 1), nodesKey], entries: below(document, found, nodesKey), pages: found };
    }
    if (!definition || isListType(getNullableType(definition.type))) {
      if (definition && depth === path.length - 1) return { path, entries: found };
      break;
    }
    [fields, type] = [found, getNamedType(definition.type) as GraphQLObjectType];
  }
  throw badInput(`--csv ${given} must lead to one list, and through no other, as corpus.bridges does.`);
}

function withoutUnusedVariables(document: DocumentNode): DocumentNode {
  const used = new Set<string>();
  visit(document, { VariableDefinition: () => false, Variable: ({ name }) => void used.add(name.value) });
  return visit(document, { VariableDefinition: ({ variable }) => (used.has(variable.name.value) ? undefined : null) });
}

function pageQuery(
  document: DocumentNode,
  pages: readonly FieldNode[],
  length: number,
  cursor: string | undefined,
): string {
  const extra = field(
    `x(first: ${length} ${cursor ? `after: ${JSON.stringify(cursor)}` : ''}) { ${PAGE_KEY}: pageInfo { hasNextPage endCursor } }`,
  );
  const edited = visit(document, {
    Field(node): FieldNode | undefined {
      if (!pages.includes(node)) return undefined;
      const own = node.arguments ?? [];
      const kept = own.filter(({ name }) => name.value !== 'first' && name.value !== 'after');
      const selections = [node, extra].flatMap(({ selectionSet }) => selectionSet?.selections ?? []);
      return {
        ...node,
        arguments: [...kept, ...(extra.arguments ?? [])],
        selectionSet: { kind: Kind.SELECTION_SET, selections },
      };
    },
  });
  return print(withoutUnusedVariables(edited));
}

/** The list at `path` as CSV, a page at a time: a row for each entry, and a column for each field. */
export async function* csvQuery(
  engine: Engine,
  request: Request,
  { path, maxRows = Infinity }: { path: string; maxRows?: number },
  report: BugReport,
): AsyncIterable<string> {
  const ask = async (query: string, isDryRun = false): Promise<Tree> => {
    const { data, errors } = await executeRequest(engine, { ...request, query }, report, { isDryRun });
    if (errors) throw new UserError(errors[0].extensions?.code as ErrorCode, errors[0].message);
    return data;
  };
  await ask(request.query, true);
  const document = parse(request.query);
  const target = findTarget(createSchema(), document, request, path);
  const columns = columnsOf(document, target.entries);
  const header = columns.map(
    (column) => column.filter((key) => key !== 'nodes').join('.') || (target.path.at(-1) as string),
  );

  let cursor: string | undefined;
  let longest = engine.limits.first;
  let length = FIRST_PAGE_LENGTH;
  let rowsLeft = maxRows;
  const nextPage = async (): Promise<Tree> => {
    if (!target.pages) return ask(request.query);
    length = Math.min(length, longest, rowsLeft);
    try {
      return await ask(pageQuery(document, target.pages, length, cursor));
    } catch (error) {
      if ((error as UserError).code !== 'LIMIT_EXCEEDED' || length <= FIRST_PAGE_LENGTH) throw error;
      longest = Math.ceil(length / PAGE_GROWTH);
      return nextPage();
    }
  };
  do {
    const parent = target.path.slice(0, -1).reduce((tree: Tree, key) => tree?.[key] as Tree, await nextPage());
    const entries = ((parent?.[target.path.at(-1) as string] ?? []) as unknown[]).slice(0, rowsLeft);
    // A matrix has no column names.
    const top = cursor || Array.isArray(entries[0]) ? [] : [header];
    yield csvLines([...top, ...entries.map((entry) => rowOf(entry, columns))]);
    const page = parent?.[PAGE_KEY] as { hasNextPage: boolean; endCursor?: string } | undefined;
    cursor = page?.hasNextPage ? page.endCursor : undefined;
    rowsLeft -= entries.length;
    length *= PAGE_GROWTH;
  } while (cursor && rowsLeft > 0);
}
