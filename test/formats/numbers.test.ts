import { expect, it } from 'vitest';
import { parseNumber } from '../../src/corpus/number.ts';

it('reads a stored value only if it is a plain finite number', () => {
  expect(['7', '-0.5', '+.5', '3.', '1e3', '007'].map(parseNumber)).toEqual([7, -0.5, 0.5, 3, 1000, 7]);
  for (const text of ['', ' 1', '0x1f', 'Infinity', '1e999', '1,5', '.', '5%'])
    expect(parseNumber(text)).toBeUndefined();
});
