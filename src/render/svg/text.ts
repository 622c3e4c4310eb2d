import pixelWidth from 'string-pixel-width';
import { element, xmlText } from '../xml.ts';

export const FONT = 'Helvetica, Arial, sans-serif';
const LONGEST_LABEL = 40;
/** The table of widths knows Latin letters. Others are reckoned by their kind. */
const FULL_WIDTH = /[\u1100-\u115f\u2e80-\ud7af\uf900-\ufaff\uff00-\uff60\u{1f000}-\u{3ffff}]/gu;
const OTHER_SCRIPT = /[\u0370-\u1dff]/g;

/** A line of text and the room that it takes. */
export interface Text {
  content: string;
  size: number;
  width: number;
  isBold: boolean;
}

export function measured(content: string, size: number, isBold = false): Text {
  const latin = content
    .replace(FULL_WIDTH, '@')
    .replace(OTHER_SCRIPT, (letter) => (letter === letter.toLowerCase() ? 'o' : 'O'));
  return { content, size, isBold, width: pixelWidth(latin, { font: 'arial', size, bold: isBold }) };
}

export function shortened(label: string): string {
  const characters = [...label.replace(/\s+/g, ' ').trim()];
  return characters.length > LONGEST_LABEL
    ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : characters.join('');
}

export function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}

/** From its left end, centred on `y`. Its length is stated, so that a wider font cannot make labels collide. */
export function textAt(x: number, y: number, { content, size, width, isBold }: Text): string {
  return element(
    'text',
    {
      x: rounded(x),
      y: rounded(y + 0.35 * size),
      'font-size': rounded(size),
      'font-weight': isBold ? 'bold' : undefined,
      textLength: rounded(width) || undefined,
      lengthAdjust: 'spacingAndGlyphs',
    },
    xmlText(content),
  );
}
