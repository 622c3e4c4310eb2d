import { format, getFormatDateInfo, isDateFormat } from 'numfmt';
import { dateText, numberText } from './cells.ts';

const DAY_MS = 86_400_000;
/** Day numbers of 1970-01-01. */
const EPOCH = { from1900: 25_569, from1904: 24_107 };

/** Built-in formats have only an id, and those from 27 on are East Asian. */
function builtIn(id: number): string {
  const within = (...ranges: [number, number][]): boolean => ranges.some(([low, high]) => id >= low && id <= high);
  if (within([14, 17], [22, 22], [27, 31], [36, 36], [50, 58])) return 'yyyy-mm-dd';
  return within([18, 21], [32, 33], [45, 47]) ? 'hh:mm:ss' : 'General';
}

/** How to write the number in a cell of one format: as a date, a time, a code such as 007, or in full. */
export function numberWriter(given: string | number, countsFrom1904: boolean): (value: number) => string {
  const code = typeof given === 'number' ? builtIn(given) : given;
  if (/^00+$/.test(code)) return (value) => (Number.isInteger(value) ? format(code, value) : numberText(value));
  if (!isDateFormat(code)) return numberText;
  const { year, month, day } = getFormatDateInfo(code);
  if (!year && !month && !day) return (value) => format('[hh]:mm:ss', value);
  const epoch = countsFrom1904 ? EPOCH.from1904 : EPOCH.from1900;
  return (value) => {
    // Excel counts a 29 February 1900 that never was.
    const days = value - epoch + Number(!countsFrom1904 && value < 60);
    return dateText(new Date(1000 * Math.round((days * DAY_MS) / 1000)));
  };
}
