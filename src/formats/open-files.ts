import { badInput, fileError } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import type { InputFile } from './input-file.ts';
import { LiteratureFile } from './literature/literature-file.ts';
import { literatureFormatOf } from './literature/recognise.ts';
import type { ReadOptions } from './options.ts';
import { openSource } from './source.ts';
import { datePattern } from './table/dates.ts';
import { detectLayout } from './table/layout.ts';
import { checkIsTable, Sample } from './table/sample.ts';
import { reconcileTables, TableFile } from './table/table-file.ts';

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
  for (const path of paths) {
    const source = await openSource(path, options.encoding);
    const sample = await Sample.of(source, limits);
    const format = literatureFormatOf(sample, options);
    if (format) {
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
