import { UserError } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import { plural, quote } from '../corpus/text.ts';
import type { Unit } from '../corpus/unit.ts';
import { Census } from '../engine/census.ts';
import { publish } from '../engine/publish.ts';
import { type IngestOptions, ingest, type Summary } from '../ingest/ingest.ts';
import type { Store } from '../store/store.ts';
import { changeLine, contentLine, readingLines, unitLine } from './summary.ts';
import { note, print, showProgress } from './terminal.ts';

const UNITS_SHOWN = 3;

function report(summary: Summary, showFiles = true): void {
  for (const warning of summary.warnings) note(`Warning: ${warning}`);
  for (const line of showFiles ? readingLines(summary) : []) print(line);
}

async function dryRun(store: Store, corpus: string, paths: readonly string[], options: IngestOptions): Promise<void> {
  const census = new Census();
  const shown: Unit[] = [];
  const onUnits = (units: readonly Unit[]): void => {
    census.add(units);
    shown.push(...units.slice(0, UNITS_SHOWN - shown.length));
  };
  const summary = await ingest(store, corpus, paths, { ...options, onUnits });
  report(summary);
  for (const unit of shown) print(unitLine(unit, options.format === 'records'));
  print(`Read ${contentLine(summary)}, ${plural(census.pairCount(), 'pair')}.`);
  print(`Dry run, nothing was written. ${quote(corpus)} would have ${changeLine(summary)}.`);
}

export async function publishGraph(store: Store, corpus: string, limits: Limits): Promise<void> {
  try {
    await publish(store, corpus, {
      limits,
      onPlan: (edges) => note(`Publishing ${quote(corpus)}: ${plural(edges, 'CO_OCCURS edge')} to write or check.`),
      onProgress: (edge, done, total) => showProgress(`Publishing ${edge}`, done, total),
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const state = `The units of ${quote(corpus)} are stored, but its graph is not up to date`;
    throw new UserError(error.code, `${error.message} ${state}; the next ingest or \`throughline serve\` finishes it.`);
  }
}

export async function ingestCommand(
  store: Store,
  corpus: string,
  paths: readonly string[],
  given: IngestOptions & { areFilesTemporary?: boolean },
): Promise<void> {
  const options = { ...given, onProgress: showProgress };
  if (options.dryRun) return dryRun(store, corpus, paths, options);
  const summary = await ingest(store, corpus, paths, options);
  report(summary, !given.areFilesTemporary);
  print(`Read ${contentLine(summary)}.`);
  await publishGraph(store, corpus, options.limits);
  print(`${quote(corpus)} is at version ${summary.version} in ${store.description}: ${changeLine(summary)}.`);
}
