import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/corpus/limits.ts';
import { RecordParser } from '../../src/formats/table/records.ts';

function parse(text, pieceLength = text.length, limits = DEFAULT_LIMITS) {
  const parser = new RecordParser('a.csv', ',', limits);
  const records = [];
  for (let at = 0; at < text.length; at += pieceLength) records.push(...parser.push(text.slice(at, at + pieceLength)));
  return [...records, ...parser.finish()];
}

const cellsOf = (text) => parse(text).map(({ cells }) => cells);

it('reads back any table written as CSV, with any line ends, however the text is cut into pieces', () => {
  const aCell = fc.string({ unit: fc.constantFrom('a', 'é', ' ', ',', '"', '\n'), maxLength: 6 });
  const aRow = fc.record({
    cells: fc.array(aCell, { minLength: 1, maxLength: 4 }),
    end: fc.constantFrom('\n', '\r\n', '\r'),
  });
  fc.assert(
    fc.property(fc.array(aRow), fc.integer({ min: 1, max: 30 }), (rows, pieceLength) => {
      const write = (cell) => (/[",\n]|^$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
      let line = 1;
      const expected = rows.map(({ cells }) => {
        const record = { line, cells: cells.map((cell) => cell.trim()) };
        line += cells.join().split('\n').length;
        return record;
      });
      const text = rows.map(({ cells, end }) => cells.map(write).join(',') + end).join('');
      expect(parse(text, pieceLength)).toEqual(expected.filter(({ cells }) => cells.some(Boolean)));
    }),
    { numRuns: 1000 },
  );
});

it('takes quotes as text unless the closing one ends the cell', () => {
  expect(cellsOf('1,"In situ" growth,x\n2,a 12" nail,y\n3,"say "hi" now",z\n4, "a, b" ,w')).toEqual([
    ['1', '"In situ" growth', 'x'],
    ['2', 'a 12" nail', 'y'],
    ['3', '"say "hi" now"', 'z'],
    ['4', 'a, b', 'w'],
  ]);
});

it.each([
  ['to the end of the file', 'a,b\n\n1,"open\n2,c\n'],
  ['up to the next quoted cell', 'a,b\n\n1,"open\n2,c\n3,"d, e"\n'],
  ['after a cell of two lines', 'a,b\n"1\n1","open\n'],
])('names the line of a quote that stays open %s', (_, text) => {
  expect(() => parse(text)).toThrow('a.csv, line 3: a quote opens a cell here and never closes it');
});

it('refuses a record over the limit without reading the rest of it', () => {
  const parser = new RecordParser('a.csv', ',', { ...DEFAULT_LIMITS, recordBytes: 100 });
  expect(() => parser.push(`a\n${'x'.repeat(101)}`)).toThrow(/line 2: .*100 bytes.*THROUGHLINE_MAX_RECORD_BYTES/);
});
