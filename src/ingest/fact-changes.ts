import { isDeepStrictEqual } from 'node:util';
import { batches } from '../corpus/batches.ts';
import { type Fact, factKey } from '../corpus/fact.ts';
import type { Change } from '../store/store.ts';

const FACTS_AT_ONCE = 10_000;

/** The changes that store those of the facts which are new or different, in batches. */
export function factChanges(stored: readonly Fact[], facts: readonly Fact[]): Change[][] {
  const old = new Map(stored.map((fact) => [factKey(fact), fact]));
  const changes = facts.map((value): Change => ({ kind: 'fact', key: factKey(value), value }));
  return [
    ...batches(
      changes.filter(({ key, value }) => !isDeepStrictEqual(old.get(key), value)),
      FACTS_AT_ONCE,
    ),
  ];
}
