import { expect, it } from 'vitest';
import { read } from '../support/read.ts';

const table = (dates, first = 0) => `id\tdate\titem\n${dates.map((date, i) => `${first + i}\t${date}\ta\n`).join('')}`;
const datesOf = async (files, options) => (await read(files, options)).map(({ date }) => date);

it.each([
  ['1985', '1985'],
  ['1985.0', '1985'],
  ['1985-03', '1985-03'],
  ['3/1985', '1985-03'],
  ['1985 Mar', '1985-03'],
  ['1985-03-02T23:59:00-08:00', '1985-03-02'],
  ['1985-03-02 08:26:00', '1985-03-02'],
  ['1985/3/2', '1985-03-02'],
  ['19850302', '1985-03-02'],
  ['02.03.1985', '1985-03-02'],
  ['3/25/1985 8:26 PM', '1985-03-25'],
  ['2-MAR-1985', '1985-03-02'],
  ['Saturday, March 2nd, 1985', '1985-03-02'],
  ['1985 Sept 2', '1985-09-02'],
  ['478569600', '1985-03-02'],
  ['2020-02-29', '2020-02-29'],
  ['NULL', undefined],
  ['NA', undefined],
  ['', undefined],
])('reads %j as %s', async (text, date) => {
  expect(await datesOf(table([text]))).toEqual([date]);
});

it.each(['soon', '1985-13', '2021-02-29', '85', '3/4/20', 'Mar-85', '43831', '0000'])(
  'refuses %j with its line',
  async (text) => {
    await expect(read(table(['1985', text]))).rejects.toThrow(`data.csv, line 3: "${text}" is not a date`);
  },
);

it('learns the order of day and month from a row far below, or from another file', async () => {
  const late = await datesOf(table([...Array(30_000).fill('03/04/2020'), '03/25/2020']));
  expect(new Set(late)).toEqual(new Set(['2020-03-04', '2020-03-25']));
  expect(await datesOf([table(['03/04/2020']), table(['25/04/2020'], 1)])).toEqual(['2020-04-03', '2020-04-25']);
});

it('asks for the order when nothing tells, and refuses a mixture', async () => {
  await expect(read(table(['03/04/2020']))).rejects.toThrow('--date-format dd/MM/yyyy or --date-format MM/dd/yyyy');
  await expect(read(table(['25/04/2020', '04/25/2020']))).rejects.toThrow(
    /line 3: .*The other dates have the day first/,
  );
});

it('follows --date-format in either spelling', async () => {
  expect(await datesOf(table(['3/4/85', '3/4/20 9:15']), { dateFormat: 'M/d/yy' })).toEqual([
    '1985-03-04',
    '2020-03-04',
  ]);
  expect(await datesOf(table(['03/04/2020']), { dateFormat: 'DD/mm/YYYY' })).toEqual(['2020-04-03']);
  await expect(read(table(['1985']), { dateFormat: '%d/%m/%Y' })).rejects.toThrow('is not a pattern');
});
