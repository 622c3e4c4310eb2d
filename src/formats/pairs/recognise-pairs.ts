import { UserError } from '../../corpus/errors.ts';
import type { Limits } from '../../corpus/limits.ts';
import { namedColumns } from '../options.ts';
import type { Source } from '../source.ts';
import type { Sample } from '../table/sample.ts';
import { namesPairs } from './pair-list.ts';
import { type PairOptions, PairTable } from './pair-table.ts';
import { isPajek } from './pajek.ts';

const ROWS_COMPARED = 20;

/** Whether a file shows by itself that it holds pair counts: as units it would be misread. */
export function holdsPairs(source: Source, sample: Sample, options: PairOptions, limits: Limits): boolean {
  if (isPajek(sample.text)) return true;
  if (namedColumns(options).length > 0) return false;
  try {
    const { header, isMatrix, rowNames } = new PairTable(source, sample, options, limits);
    if (!header) return false;
    if (!isMatrix) return namesPairs(header.cells);
    // Numbered rows under numbered columns may as well be documents by words.
    const names = rowNames.slice(0, ROWS_COMPARED);
    return (
      names.length > 1 && names.every((name) => header.cells.includes(name)) && names.some((name) => /\D/.test(name))
    );
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
