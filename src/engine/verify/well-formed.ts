import * as z from 'zod/mini';
import { parseIsoDate } from '../../corpus/date.ts';
import { type Fact, factKey } from '../../corpus/fact.ts';
import { isItemId, type Unit } from '../../corpus/unit.ts';
import type { StoredEntry } from '../../store/store.ts';

const item = z.string().check(z.refine(isItemId));
const text = z.optional(z.string());
const count = z.number().check(z.nonnegative());

const UNIT = z.object({
  id: z.string(),
  label: text,
  date: z.optional(z.string().check(z.refine((date) => Boolean(parseIsoDate(date))))),
  url: text,
  attributes: z.optional(z.custom((all) => all && Object.values(all).every((value) => typeof value === 'string'))),
  members: z.array(item),
  weights: z.optional(z.array(z.number())),
});

// Only the fields that a fact's key or a count depends on.
const FACTS: Record<Fact['kind'], z.ZodMiniType> = {
  file: z.object({ digest: z.string(), name: z.string() }),
  type: z.object({ name: z.string() }),
  flags: z.object({ shape: z.string() }),
  source: z.object({ item, label: text }),
  alias: z.object({ alias: item, item }),
  merge: z.object({ alias: item, item: z.optional(item) }),
  item: z.object({ item, label: text, parents: z.optional(z.array(item)) }),
  pair: z.object({ a: item, b: item, count }),
  count: z.object({ item, count: z.optional(count) }),
  total: z.object({ count }),
};

function flawOfShape(shape: z.ZodMiniType, value: unknown): string | undefined {
  const path = shape.safeParse(value).error?.issues[0].path;
  return path && `has a malformed ${path.length > 0 ? `\`${String(path[0])}\`` : 'value'}`;
}

function flawOfUnit(key: string, { id, members, weights }: Unit): string | undefined {
  if (id !== key) return 'is stored under the key of another';
  if (weights && weights.length !== members.length) return 'does not have one weight for each item';
  return new Set(members).size < members.length ? 'lists an item twice' : undefined;
}

/** What is wrong with a stored unit or fact, as the end of a sentence. */
export function flawOf({ kind, key, value, flaw }: StoredEntry): string | undefined {
  if (flaw) return flaw;
  if (kind === 'unit') return flawOfShape(UNIT, value) ?? flawOfUnit(key, value as Unit);
  const fact = value as Fact;
  if (!Object.hasOwn(FACTS, fact?.kind)) return 'is of no known kind';
  return (
    flawOfShape(FACTS[fact.kind], fact) ?? (factKey(fact) === key ? undefined : 'is stored under the key of another')
  );
}
