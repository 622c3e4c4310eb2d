import { batches } from '../corpus/batches.ts';
import { badInput, fileError } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import type { InputFile } from './input-file.ts';
import { LiteratureFile } from './literature/literature-file.ts';
import { literatureFormatOf } from './literature/recognise.ts';
import { checkFlagsFit } from './misfit-flags.ts';
import type { ReadOptions } from './options.ts';
import { openSource, type Source } from './source.ts';
import { datePattern } from './table/dates.ts';
import { detectLayout } from './table/layout.ts';
import { checkIsTable, Sample } from './table/sample.ts';
import { reconcileTables, TableFile } from './table/table-file.ts';

const OPENED_AT_ONCE = 4;
const KEPT_BYTES = 48 * 2 ** 20;

/** Several at a time, since unzipping runs on other threads. The first bad file in the list is the one reported. */
async function* openSources(paths: readonly string[], encoding: string | undefined): AsyncIterable<Source> {
  const allowance = { bytes: KEPT_BYTES };
  for (const group of batches(paths, OPENED_AT_ONCE)) {
    for (const result of await Promise.allSettled(group.map((path) => openSource(path, encoding, allowance)))) {
      if (result.status === 'rejected') throw result.reason;
      yield result.value;
    }
  }
}

/** Recognises each file by its content. Files with nothing in them are listed apart. */
export async function openFiles(
  paths: readonly string[],
  options: ReadOptions,
  limits: Limits,
): Promise<{ files: InputFile[]; empty: string[] }> {
  const pattern = options.dateFormat === undefined ? undefined : datePattern(options.dateFormat);
  if (options.stopWords && !options.text)
    throw badInput('--stop-words goes with --text. For stop items, use `throughline items --stop`.');
  // The language model takes a while to load.
  const findTerms = options.text && (await (await import('./text/noun-phrases.ts')).termFinder(options.stopWords));
  const files: InputFile[] = [];
  const empty: string[] = [];
  for await (const source of openSources(paths, options.encoding)) {
    const { path } = source;
    const sample = await Sample.of(source, limits);
    const format = literatureFormatOf(sample, options);
    if (format) {
      checkFlagsFit(path, format, options);
      files.push(new LiteratureFile(source, format, { ...options, findTerms, limits }));
      continue;
    }
    checkIsTable(sample);
    const layout = detectLayout(sample, options);
    if (layout && (options.exactNames || options.allCitedAuthors))
      throw fileError(
        { file: path },
        'this is read as a table, whose items are always exact. Leave out --exact-names and --all-cited-authors.',
      );
    if (layout) files.push(new TableFile(source, layout, limits, findTerms));
    else empty.push(path);
  }
  await reconcileTables(
    files.filter((file) => file instanceof TableFile),
    pattern,
  );
  return { files, empty };
}
