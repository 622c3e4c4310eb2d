import { isDeepStrictEqual } from 'node:util';
import { batches } from '../corpus/batches.ts';
import { type Fact, factKey } from '../corpus/fact.ts';
import { compareText } from '../corpus/text.ts';
import type { Change } from '../store/store.ts';

const FACTS_AT_ONCE = 10_000;

/** The changes that store those of the facts which are new or different, in batches. */
export function factChanges(stored: readonly Fact[], facts: readonly Fact[]): Change[][] {
  const old = new Map(stored.map((fact) => [factKey(fact), fact]));
  const changes = facts.map((value): Change => ({ kind: 'fact', key: factKey(value), value }));
  const different = changes.filter(({ key, value }) => !old.has(key) || !isDeepStrictEqual(old.get(key), value));
  // Both stores write keys faster in order.
  return [
    ...batches(
      different.sort((a, b) => compareText(a.key, b.key)),
      FACTS_AT_ONCE,
    ),
  ];
}
