import {
  type ASTVisitor,
  GraphQLError,
  Kind,
  type SelectionSetNode,
  type ValidationContext,
  type ValidationRule,
} from 'graphql';
import { type Limits, limitExceeded } from '../corpus/limits.ts';

interface Shape {
  depth: number;
  fields: number;
}

/** With fragments spelt out. Each selection is measured once, and a cycle is left for the standard rule to report. */
function shapeOf(
  set: SelectionSetNode | undefined,
  context: ValidationContext,
  known: Map<SelectionSetNode, Shape>,
): Shape {
  const shape = { depth: 0, fields: 0 };
  if (!set) return shape;
  if (known.has(set)) return known.get(set) as Shape;
  known.set(set, shape);
  for (const selection of set.selections) {
    const inner = selection.kind === Kind.FRAGMENT_SPREAD ? context.getFragment(selection.name.value) : selection;
    const { depth, fields } = shapeOf(inner?.selectionSet, context, known);
    const own = selection.kind === Kind.FIELD ? 1 : 0;
    shape.depth = Math.max(shape.depth, own + depth);
    shape.fields += own + fields;
  }
  return shape;
}

/** Refuses a query that is too deep, or that fragments make longer than it could be written. */
export function queryShapeRule(limits: Limits): ValidationRule {
  return (context): ASTVisitor => ({
    OperationDefinition({ selectionSet }): void {
      const { depth, fields } = shapeOf(selectionSet, context, new Map());
      const checks = [
        ['depth', { subject: 'This query', need: depth, remedy: 'Nest fewer fields' }],
        ['tokens', { subject: 'With its fragments spelt out, this query', need: fields, remedy: 'Split it' }],
      ] as const;
      for (const [limit, refusal] of checks) {
        if (refusal.need <= limits[limit]) continue;
        const originalError = limitExceeded(limits, limit, refusal);
        context.reportError(new GraphQLError(originalError.message, { originalError }));
      }
    },
  });
}
