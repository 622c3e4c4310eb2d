import { posix } from 'node:path';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { SaxesParser } from 'saxes';
import { detach } from '../../corpus/text.ts';
import type { Member } from './zip.ts';

export type XmlAttributes = Record<string, string>;

export interface Visitor {
  open?(name: string, attributes: XmlAttributes): void;
  /** With the text since the last opening tag. */
  close?(name: string, text: string): void;
}

/** What the cells of every sheet refer to. */
export interface Workbook {
  sheets: { name: string; part: Member; isHidden: boolean }[];
  strings: string[];
  /** For each style, its number format or the id of a built-in one. */
  formats: (string | number)[];
  countsFrom1904: boolean;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Pauses after each chunk, so that the caller can store what it has or stop. */
export async function* walk(part: Member | undefined, { open, close }: Visitor): AsyncIterable<void> {
  if (!part) return;
  const parser = new SaxesParser({ position: false });
  const decoder = new TextDecoder();
  let text = '';
  const addText = (more: string): void => {
    text += more;
  };
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    open?.(withoutPrefix(name), attributes as XmlAttributes);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', ({ name }) => close?.(withoutPrefix(name), text));
  for await (const chunk of part.chunks()) {
    parser.write(decoder.decode(chunk, { stream: true }));
    yield;
  }
  parser.close();
}

async function visit(part: Member | undefined, visitor: Visitor): Promise<void> {
  for await (const _ of walk(part, visitor));
}

/** Joins the runs of one string, without the phonetic readings that Japanese Excel adds. */
export class Runs {
  private text = '';
  private beforeReading = '';

  open(name: string): void {
    if (name === 'rPh') this.beforeReading = this.text;
  }

  close(name: string, text: string): void {
    if (name === 't') this.text += text;
    else if (name === 'rPh') this.text = this.beforeReading;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

async function readStrings(part: Member | undefined): Promise<string[]> {
  const strings: string[] = [];
  const runs = new Runs();
  await visit(part, {
    open: (name) => runs.open(name),
    close: (name, text) => (name === 'si' ? strings.push(detach(runs.take())) : runs.close(name, text)),
  });
  return strings;
}

async function readFormats(part: Member | undefined): Promise<Workbook['formats']> {
  const codes = new Map<string, string>();
  const formats: Workbook['formats'] = [];
  let areCellStyles = false;
  await visit(part, {
    open(name, { numFmtId = '0', formatCode }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      else if (name === 'cellXfs') areCellStyles = true;
      else if (name === 'xf' && areCellStyles) formats.push(codes.get(numFmtId) ?? Number(numFmtId));
    },
    close(name) {
      if (name === 'cellXfs') areCellStyles = false;
    },
  });
  return formats;
}

export async function readWorkbook(members: readonly Member[]): Promise<Workbook> {
  const part = (path: string): Member | undefined =>
    members.find(({ name }) => `/${name.toLowerCase()}` === posix.resolve('/xl', path).toLowerCase());
  const links: { id: string; type: string; part?: Member }[] = [];
  await visit(part('_rels/workbook.xml.rels'), {
    open: (name, { Id, Type, Target }) =>
      name === 'Relationship' && links.push({ id: Id, type: posix.basename(Type), part: part(Target) }),
  });
  const sheets: Workbook['sheets'] = [];
  let countsFrom1904 = false;
  await visit(part('workbook.xml'), {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 ||= ['1', 'true'].includes(attributes.date1904);
      if (name !== 'sheet') return;
      const [, id] = Object.entries(attributes).find(([key]) => withoutPrefix(key) === 'id') ?? [];
      const found = links.find((link) => link.id === id)?.part;
      if (!found) throw new Error(`the sheet ${attributes.name} is missing`);
      sheets.push({ name: attributes.name, part: found, isHidden: /hidden/i.test(attributes.state ?? '') });
    },
  });
  if (sheets.length === 0) throw new Error('it has no sheets');
  const linked = (type: string): Member | undefined => links.find((link) => link.type === type)?.part;
  const [strings, formats] = await Promise.all([readStrings(linked('sharedStrings')), readFormats(linked('styles'))]);
  return { sheets, strings, formats, countsFrom1904 };
}
