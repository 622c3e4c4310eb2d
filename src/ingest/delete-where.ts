import { batches } from '../corpus/batches.ts';
import { badInput } from '../corpus/errors.ts';
import { idPrefix } from '../corpus/item.ts';
import type { JobOutcome } from '../corpus/job.ts';
import { parseNumber } from '../corpus/number.ts';
import { unknownName } from '../corpus/suggest.ts';
import { quote, spelledAsKnown } from '../corpus/text.ts';
import { attributeOf, type Unit } from '../corpus/unit.ts';
import type { Change, Head } from '../store/store.ts';
import type { JobRun } from './jobs/job-run.ts';

export interface Condition {
  name: string;
  equals?: string | null;
  min?: number | null;
  max?: number | null;
}

const DELETED_AT_ONCE = 10_000;

/** As in a scope, a name means a stored attribute, or else the items of that type. */
function valuesReader(
  given: string,
  attributes: readonly string[],
  types: readonly string[],
): (unit: Unit) => string[] {
  const name = spelledAsKnown(given, [...attributes, ...types]);
  if (name === undefined) throw unknownName('attribute', given, [...attributes, ...types]);
  if (attributes.includes(name)) return (unit) => [attributeOf(unit, name) ?? []].flat();
  const prefix = idPrefix(name);
  return ({ members }) => members.flatMap((item) => (item.startsWith(prefix) ? item.slice(prefix.length) : []));
}

/** Unlike a scope, it never falls back on a value that is only alike: a second run must not delete someone else's. */
function meets(value: string, { name, equals, min, max }: Condition): boolean {
  if (equals != null && value !== equals.trim().normalize('NFC')) return false;
  if (min == null && max == null) return true;
  const number = parseNumber(value);
  if (number === undefined)
    throw badInput(`The attribute ${quote(name)} has the value ${quote(value)}, which is no number.`);
  return number >= (min ?? number) && number <= (max ?? number);
}

/** Deletes the units that meet every condition when the job has its turn. It holds only their ids. */
export async function deleteWhere(run: JobRun, where: readonly Condition[]): Promise<JobOutcome> {
  const { store, signal } = run;
  const ids: string[] = [];
  async function* changes(base: Head): AsyncIterable<Change[]> {
    const types = (await store.facts(base)).flatMap((fact) => (fact.kind === 'type' ? fact.name : []));
    const attributes = new Set<string>();
    for await (const units of store.scan(base)) {
      signal.throwIfAborted();
      for (const unit of units) for (const name of Object.keys(unit.attributes ?? {})) attributes.add(name);
      if (where.every(({ name }) => attributes.has(name))) break;
    }
    const readers = where.map(({ name }) => valuesReader(name, [...attributes], types));
    for await (const units of store.scan(base)) {
      signal.throwIfAborted();
      for (const unit of units)
        if (where.every((condition, i) => readers[i](unit).some((value) => meets(value, condition)))) ids.push(unit.id);
    }
    for (const keys of batches(ids, DELETED_AT_ONCE)) yield keys.map((key) => ({ kind: 'unit', key, value: null }));
  }
  const { version } = await run.commit(changes, () => ({ deleted: ids.length }));
  return { version, deleted: ids.length };
}
