import { fileError } from '../../corpus/errors.ts';
import type { Limits } from '../../corpus/limits.ts';
import { openSource, type Source } from '../source.ts';
import { checkIsTable, Sample } from '../table/sample.ts';

export async function openItemsFile(
  path: string,
  encoding: string | undefined,
  limits: Limits,
): Promise<{ source: Source; sample: Sample }> {
  const source = await openSource(path, encoding);
  const sample = await Sample.of(source, limits);
  checkIsTable(sample);
  if (!/[\p{L}\p{N}]/u.test(sample.text)) throw fileError({ file: path }, 'there are no rows of data.');
  return { source, sample };
}
