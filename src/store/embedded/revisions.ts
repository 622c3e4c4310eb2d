import type { Fact } from '../../corpus/fact.ts';
import type { Unit } from '../../corpus/unit.ts';
import type { Change } from '../store.ts';

/** A unit as a list, since field names would take a sixth of the file. */
type PackedUnit = [
  id: string,
  label: string | null,
  date: string | null,
  members: string[],
  rest?: Pick<Unit, 'url' | 'weights' | 'attributes'>,
];
type Stored = PackedUnit | Fact | null;

/** Each version that wrote a key and what it wrote, newest first. */
export type Revisions = [since: number, value: Stored][];

export function pack({ kind, value }: Change): Stored {
  if (kind === 'fact') return value;
  if (!value) return null;
  const { id, label = null, date = null, members, url, weights, attributes } = value;
  return url || weights || attributes
    ? [id, label, date, members, { url, weights, attributes }]
    : [id, label, date, members];
}

export function valueAt<T extends Unit | Fact>(revisions: Revisions | undefined, version: number): T | undefined {
  const stored = revisions?.find(([since]) => since <= version)?.[1] ?? undefined;
  if (!Array.isArray(stored)) return stored as T | undefined;
  const [id, label, date, members, rest] = stored;
  return { id, label: label ?? undefined, date: date ?? undefined, members, ...rest } as T;
}
