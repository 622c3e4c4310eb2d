import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeXlsx from 'write-excel-file/node';

export function zipOf(members) {
  const entries = Object.entries(members).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** Sheets by name, each a list of rows. */
export function xlsxOf(sheets) {
  const all = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'dd/mm/yyyy hh:mm' }));
  return writeXlsx(all).toBuffer();
}

/** A workbook around one sheet's XML, for what a writer does not produce. Style 1 is a date, and 2 is 000. */
export function rawXlsx(sheet, { properties = '', strings = '' } = {}) {
  const link = (id, type, target) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  return zipOf({
    'xl/workbook.xml': `<workbook>${properties}<sheets><sheet name="Old" state="hidden" r:id="a"/><sheet name="Lines" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('a', 'worksheet', '/xl/one.xml')}${link('b', 'styles', 'styles.xml')}${link('c', 'sharedStrings', 'strings.xml')}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/one.xml': `<worksheet>${sheet}</worksheet>`,
  });
}

export function parquetOf([names, ...rows], options) {
  const columnData = names.map((name, column) => ({ name, data: rows.map((cells) => cells[column]) }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

export function objectsOf([names, ...rows]) {
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

export function jsonLinesOf(values) {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}
