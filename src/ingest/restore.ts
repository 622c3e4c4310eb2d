import { fileError } from '../corpus/errors.ts';
import { type Fact, factKey, isSupplied } from '../corpus/fact.ts';
import { Knowledge } from '../corpus/knowledge.ts';
import type { Limits } from '../corpus/limits.ts';
import type { Progress } from '../corpus/progress.ts';
import { quote } from '../corpus/text.ts';
import { sameUnit, type Unit } from '../corpus/unit.ts';
import { readBackup } from '../formats/backup/read-backup.ts';
import type { Source } from '../formats/source.ts';
import type { Change, Head, Store } from '../store/store.ts';
import { factChanges } from './fact-changes.ts';
import { cycleAmongParents } from './update-items.ts';

export interface Restored {
  added: number;
  replaced: number;
  unchanged: number;
  facts: number;
}

interface Restoring {
  limits: Limits;
  onProgress: Progress;
  onUnits?: (units: readonly Unit[]) => void;
}

/** The changes that make a corpus hold what `throughline export` wrote. What else it holds stays. */
export async function* restoreChanges(
  store: Store,
  base: Head,
  source: Source,
  { limits, onProgress, onUnits }: Restoring,
  counts: Restored,
): AsyncIterable<Change[]> {
  const stored = await store.facts(base);
  const facts = new Map<string, Fact>(stored.map((fact) => [factKey(fact), fact]));
  let bytes = 0;
  const onBytes = (count: number): void => {
    bytes += count;
    onProgress('Reading', bytes, source.bytes);
  };
  for await (const batch of readBackup(source, limits, onBytes)) {
    for (const fact of batch.facts) facts.set(factKey(fact), fact);
    counts.facts += batch.facts.length;
    const units = [...new Map(batch.units.map((unit) => [unit.id, unit])).values()];
    const old = await store.units(
      base,
      units.map(({ id }) => id),
    );
    onUnits?.(units);
    yield units.flatMap((value, i): Change[] => {
      const earlier = old[i];
      const fate = !earlier ? 'added' : sameUnit(earlier, value) ? 'unchanged' : 'replaced';
      counts[fate]++;
      return fate === 'unchanged' ? [] : [{ kind: 'unit', key: value.id, value }];
    });
  }

  const all = [...facts.values()];
  const refusal = (cause: string): Error =>
    fileError(
      { file: source.path },
      `together with what ${quote(base.corpus)} holds, ${cause} Load it under another name.`,
    );
  const hasUnits = counts.added > 0 || (base.version > 0 && !stored.some(isSupplied));
  if (hasUnits && all.some(isSupplied)) throw refusal('there would be both units and pair counts.');
  const cycle = cycleAmongParents(new Knowledge(all));
  if (cycle) throw refusal(`its ${cycle.cause}`);
  yield* factChanges(stored, all);
}
