import { type EvaluationQuery, evaluate } from '../analysis/evaluate.ts';
import { formatDate } from '../corpus/date.ts';
import type { Limits } from '../corpus/limits.ts';
import { plural } from '../corpus/text.ts';
import { mask } from '../graph/filter.ts';
import type { Store } from '../store/store.ts';
import { newestSnapshot } from './newest-snapshot.ts';
import { note, print, showProgress } from './terminal.ts';

export interface EvaluateFlags extends Omit<EvaluationQuery, 'visible'> {
  json?: boolean;
}

export async function evaluateCommand(
  store: Store,
  corpus: string,
  { json, ...query }: EvaluateFlags,
  limits: Limits,
): Promise<void> {
  const { graph, catalog } = await newestSnapshot(store, corpus, limits);
  const visible = mask(graph, { except: catalog.stopItems });
  const { pastUnits, futureUnits, starts, rankings, notLearned } = evaluate(graph, { ...query, visible }, showProgress);
  note(
    `Learnt from ${plural(pastUnits, 'unit')} up to ${formatDate(query.cut)} and tested on ${plural(futureUnits, 'later one')}, ` +
      `from ${plural(starts, 'start item')}, without ${plural(catalog.stopItems.length, 'stop item')}.`,
  );
  if (notLearned) note(`Warning: ${notLearned}`);
  const lines = Object.entries(rankings).map(
    ([name, { map, precisionAt10 }]) => `${name.padEnd(13)}${map.toFixed(3).padEnd(24)}${precisionAt10.toFixed(3)}`,
  );
  print(
    json ? JSON.stringify(rankings) : ['Ranking      Mean average precision  Precision at 10', ...lines].join('\n'),
  );
}
