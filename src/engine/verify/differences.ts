import { grouped, quote } from '../../corpus/text.ts';

export interface Difference {
  where: 'stored' | 'served' | 'published';
  message: string;
}

const MOST_NAMED = 20;

function shown(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return 'none';
  if (typeof value === 'string') return quote(value);
  return Number.isInteger(value) ? grouped(value as number) : JSON.stringify(value);
}

/** Counts every difference, and keeps the first few. */
export class Differences {
  count = 0;
  readonly first: Difference[] = [];

  add(where: Difference['where'], message: string): void {
    if (++this.count <= MOST_NAMED) this.first.push({ where, message });
  }

  compare(where: Difference['where'], subject: string, found: unknown, recounted: unknown): void {
    if (shown(found) !== shown(recounted) || (typeof found === 'string' && found !== recounted))
      this.add(where, `${subject} is ${shown(found)}, and should be ${shown(recounted)}.`);
  }
}
