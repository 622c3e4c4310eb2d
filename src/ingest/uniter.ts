import { IntList } from '../corpus/int-list.ts';
import { Numbering } from '../corpus/numbering.ts';
import { compareText, detach } from '../corpus/text.ts';
import { type Attributes, attributeOf, unitedAttributes } from '../corpus/unit.ts';
import type { UnitRow } from '../formats/input-file.ts';
import { type Draft, earlier } from './draft.ts';

export interface RowOrigin {
  path: string;
  /** The corpus has taken in this file before. */
  isKnown: boolean;
}

/** FNV-1a of each cell, added up, so that neither the order of the columns nor blank ones matter. */
function fingerprint(cells: readonly string[]): number {
  let sum = 0;
  for (const cell of cells) {
    let hash = cell ? 0x811c9dc5 : 0;
    for (let i = 0; i < cell.length; i++) hash = Math.imul(hash ^ cell.charCodeAt(i), 0x01000193);
    sum = (sum + hash) >>> 0;
  }
  return sum;
}

/**
 * Gathers the rows of each unit, which need not be adjacent or in one file.
 * Rows are held as a few integers each, so memory follows the memberships and not the size of the text.
 */
export class Uniter {
  /** The first attribute on which the rows of a unit disagree. */
  disagreement?: { id: string; name: string };
  private readonly units = new Numbering();
  private lastUnit = 0;
  private readonly labels: (string | undefined)[] = [];
  private readonly dates: (string | undefined)[] = [];
  private readonly attributes: (Attributes | undefined)[] = [];
  private readonly firstLines = new IntList();
  /** For each unit its last row plus 1, and for each row the one before it in the same way. */
  private readonly lastRows = new IntList();
  private readonly previousRows = new IntList();
  private readonly rowFiles = new IntList();
  private readonly fingerprints = new IntList();
  private readonly rowStarts = new IntList();
  private readonly mentions = new IntList();
  /** One for each mention, up to the last that has a weight. */
  private readonly weights: number[] = [];

  constructor(private readonly files: readonly RowOrigin[]) {
    this.rowStarts.push(0);
  }

  /** Files must come in their order. A unit takes the first label and attributes, and the earliest date, that its rows give. */
  add(file: number, id: string, { line, cells = [], label, date, attributes, items, weights }: UnitRow): void {
    // The rows of a unit mostly follow each other, and comparing is cheaper than hashing.
    const unit = id === this.units.names[this.lastUnit] ? this.lastUnit : this.units.numberOf(id);
    this.lastUnit = unit;
    if (unit === this.lastRows.length) {
      this.lastRows.push(0);
      this.firstLines.push(line);
    }
    this.labels[unit] ??= label && detach(label);
    this.dates[unit] = earlier(this.dates[unit], date);
    if (attributes || unit === this.attributes.length) this.addAttributes(unit, attributes);
    this.previousRows.push(this.lastRows.values[unit]);
    this.lastRows.values[unit] = this.previousRows.length;
    this.rowFiles.push(file);
    this.fingerprints.push(this.files.length > 1 ? fingerprint(cells) : 0);
    if (weights) {
      while (this.weights.length < this.mentions.length) this.weights.push(1);
      for (const weight of weights) this.weights.push(weight);
    }
    for (const item of items) this.mentions.push(item);
    this.rowStarts.push(this.mentions.length);
  }

  get size(): number {
    return this.lastRows.length;
  }

  /** An id that also comes without its `.0`, which a data frame adds once its column has a gap. */
  findSplitId(): string | undefined {
    const floats = this.units.names.filter((id) => /^\d+\.0$/.test(id));
    const all = new Set(floats.length > 0 ? this.units.names : []);
    return floats.find((id) => all.has(id.slice(0, -2)));
  }

  /** By id, since both stores write keys faster and pack them tighter in order. */
  *drafts(): Generator<Draft> {
    const { names } = this.units;
    for (const unit of [...names.keys()].sort((a, b) => compareText(names[a], names[b]))) {
      const id = names[unit];
      const rows = this.withoutOverlap(this.rowsOf(unit));
      const place = { file: this.files[this.rowFiles.values[rows[0]]].path, line: this.firstLines.values[unit] };
      const draft: Draft = { id, label: this.labels[unit], date: this.dates[unit], mentions: [], repeated: 0, place };
      draft.attributes = this.attributes[unit];
      if (this.weights.length > 0) draft.weights = rows.flatMap((row) => this.weightsOf(row));
      for (const row of rows) {
        const end = this.rowStarts.values[row + 1];
        for (let m = this.rowStarts.values[row]; m < end; m++) draft.mentions.push(this.mentions.values[m]);
        if (this.files[this.rowFiles.values[row]].isKnown) draft.repeated = draft.mentions.length;
      }
      yield draft;
    }
  }

  private addAttributes(unit: number, given: Attributes | undefined): void {
    const held = { attributes: this.attributes[unit] };
    const changed = given ? Object.keys(given).filter((name) => attributeOf(held, name) !== given[name]) : [];
    const name = changed.find((other) => attributeOf(held, other) !== undefined);
    if (name !== undefined) this.disagreement ??= { id: this.units.names[unit], name };
    this.attributes[unit] = changed.length > 0 ? unitedAttributes(held.attributes, given) : held.attributes;
  }

  private weightsOf(row: number): number[] {
    const weights: number[] = [];
    for (let m = this.rowStarts.values[row]; m < this.rowStarts.values[row + 1]; m++)
      weights.push(this.weights[m] ?? 1);
    return weights;
  }

  private rowsOf(unit: number): number[] {
    const rows: number[] = [];
    for (let row = this.lastRows.values[unit]; row > 0; row = this.previousRows.values[row - 1]) rows.push(row - 1);
    return rows.reverse();
  }

  /** Exports overlap: a row counts as often as the one file that repeats it most. */
  private withoutOverlap(rows: number[]): number[] {
    const files = this.rowFiles.values;
    if (files[rows[0]] === files[rows[rows.length - 1]]) return rows;
    const seen = new Map<string, { file: number; inFile: number; kept: number }>();
    return rows.filter((row) => {
      // With the items and weights in the key, a collision of fingerprints can never lose one.
      const key = `${this.fingerprints.values[row]} ${this.mentions.values.subarray(this.rowStarts.values[row], this.rowStarts.values[row + 1])} ${this.weightsOf(row)}`;
      const last = seen.get(key);
      const inFile = last?.file === files[row] ? last.inFile + 1 : 1;
      seen.set(key, { file: files[row], inFile, kept: Math.max(inFile, last?.kept ?? 0) });
      return inFile > (last?.kept ?? 0);
    });
  }
}
