import type { Meter } from '../../graph/meter.ts';

/** Ends a row. It is above every code, so a scan needs no length. */
const END = 0x3fffffff;

function atLeast(array: Int32Array, length: number): Int32Array {
  return array.length >= length ? array : new Int32Array(Math.ceil(1.5 * length));
}

const NONE: Int32Array = new Int32Array(0);

/**
 * The units that hold one itemset, with the items that may still join it, which are numbered from 0 as codes.
 * Sparse units are rows of codes (Uno's occurrence deliver), and dense ones a bit set for each code (Zaki's Eclat).
 * One frame serves every set at its depth, so the search allocates next to nothing.
 */
export class Frame {
  size = 0;
  items = NONE;
  counts = NONE;
  /** Codes below this were chosen on earlier branches. They are counted only to tell whether a set is closed. */
  firstBranch = 0;

  /** After `countWith`: the codes that are frequent together with that one, ascending, and in how many units. */
  found = NONE;
  foundCounts = NONE;

  /** For bit sets: their length, and where each code's starts in `bits`. Rows have 0 words. */
  private words = 0;
  private bits = NONE;
  private starts = NONE;
  /** The intersections that `countWith` made, and where each found code's starts. */
  private joined = NONE;
  private joinedStarts = NONE;

  private rows = NONE;
  /** For each code, in a run from `starts`, where to read on in the rows that hold it. */
  private places = NONE;
  /** All zeros between uses. */
  private tally = NONE;

  constructor(
    private readonly meter: Meter,
    private readonly minCount: number,
    private readonly looksBack: boolean,
  ) {}

  /** Makes room for this many codes. */
  reset(size: number): void {
    this.size = this.firstBranch = 0;
    if (this.items.length > size) return;
    const room = (): Int32Array => new Int32Array(2 * size + 1);
    [this.items, this.counts, this.found, this.foundCounts] = [room(), room(), room(), room()];
    [this.starts, this.joinedStarts, this.tally] = [room(), room(), room()];
  }

  add(item: number, count: number): void {
    this.items[this.size] = item;
    this.counts[this.size++] = count;
  }

  /** Fills the first frame from each code's units, which are numbered below `unitCount`. */
  fillFromLists(lists: readonly Uint32Array[], unitCount: number): void {
    const ends = new Int32Array(unitCount);
    for (const list of lists) for (let k = 0; k < list.length; k++) ends[list[k]]++;
    let length = 0;
    for (let unit = 0; unit < unitCount; unit++) {
      length += ends[unit];
      ends[unit] = length++;
    }
    this.meter.spend(6 * length);
    const rows = new Int32Array(length).fill(END);
    for (let code = lists.length - 1; code >= 0; code--) {
      const list = lists[code];
      for (let k = 0; k < list.length; k++) rows[--ends[list[k]]] = code;
    }
    this.rows = rows;
    this.deliver(length);
  }

  /** Returns how many codes it found. */
  countWith(code: number): number {
    return this.words > 0 ? this.intersect(code) : this.scan(code);
  }

  /** Makes `next` the frame of the units that hold `code`. It has the first `next.size` of the found codes. */
  project(code: number, next: Frame): void {
    if (this.words > 0) {
      next.words = this.words;
      next.bits = this.joined;
      for (let k = 0; k < next.size; k++) next.starts[k] = this.joinedStarts[k];
      return;
    }
    const units = this.counts[code];
    let entries = 0;
    for (let k = 0; k < next.size; k++) {
      this.tally[this.found[k]] = k + 1;
      entries += next.counts[k];
    }
    // Bits pay where no later set can leave them nearly empty, and pairs of them cost less than the rows' pairs.
    const isDense = units <= Math.max(512, 24 * this.minCount) && next.size * units <= 24 * entries;
    if (isDense) this.projectBits(code, next);
    else this.projectRows(code, next, entries + units);
    for (let k = 0; k < next.size; k++) this.tally[this.found[k]] = 0;
  }

  /** Moves a found code up in the list, over one that is not wanted. */
  moveFound(from: number, to: number): void {
    this.found[to] = this.found[from];
    this.joinedStarts[to] = this.joinedStarts[from];
  }

  private intersect(code: number): number {
    const { size, words, bits, starts, found, foundCounts, joinedStarts, minCount } = this;
    const first = this.looksBack ? 0 : code + 1;
    this.meter.spend((size - first) * (words + 4));
    this.joined = atLeast(this.joined, (size - first) * words);
    const { joined } = this;
    const own = starts[code];
    let length = 0;
    for (let other = first; other < size; other++) {
      if (other === code) continue;
      const theirs = starts[other];
      const start = (length * words) | 0;
      let count = 0;
      // Two words a pass share the last steps of counting bits.
      for (let word = 0; word < words; word += 2) {
        let a = bits[(own + word) | 0] & bits[(theirs + word) | 0];
        let b = bits[(own + word + 1) | 0] & bits[(theirs + word + 1) | 0];
        joined[(start + word) | 0] = a;
        joined[(start + word + 1) | 0] = b;
        a = (a - ((a >>> 1) & 0x55555555)) | 0;
        b = (b - ((b >>> 1) & 0x55555555)) | 0;
        a = ((a & 0x33333333) + ((a >>> 2) & 0x33333333) + (b & 0x33333333) + ((b >>> 2) & 0x33333333)) | 0;
        count = (count + (Math.imul((a & 0x0f0f0f0f) + ((a >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24)) | 0;
      }
      if (count < minCount) continue;
      found[length] = other;
      foundCounts[length] = count;
      joinedStarts[length++] = start;
    }
    return length;
  }

  private scan(code: number): number {
    const { rows, places, tally, found, foundCounts, minCount } = this;
    const end = this.starts[code + 1];
    let touched = 0;
    let steps = 0;
    for (let k = this.starts[code]; k < end; k++) {
      let at = places[k];
      for (let other = rows[at]; other !== END; other = rows[++at]) if (tally[other]++ === 0) found[touched++] = other;
      steps += at - places[k] + 6;
    }
    this.meter.spend(2 * steps + 20);

    let length = 0;
    for (let k = 0; k < touched; k++) {
      const other = found[k];
      if (tally[other] >= minCount && other !== code) found[length++] = other;
      else tally[other] = 0;
    }
    if (length > 1) found.subarray(0, length).sort();
    for (let k = 0; k < length; k++) {
      foundCounts[k] = tally[found[k]];
      tally[found[k]] = 0;
    }
    return length;
  }

  private projectBits(code: number, next: Frame): void {
    const { rows, places, tally } = this;
    const words = 2 * Math.ceil(this.counts[code] / 64);
    // The codes that are not wanted write to a bit set before the others, which saves a branch.
    this.joined = atLeast(this.joined, (next.size + 1) * words);
    const bits = this.joined.fill(0, 0, (next.size + 1) * words);
    for (let k = this.starts[code], unit = 0, end = this.starts[code + 1]; k < end; k++, unit++) {
      const word = unit >>> 5;
      const bit = 1 << unit;
      for (let at = places[k], other = rows[at]; other !== END; other = rows[++at])
        bits[tally[other] * words + word] |= bit;
    }
    next.words = words;
    next.bits = bits;
    for (let k = 0; k < next.size; k++) next.starts[k] = (k + 1) * words;
  }

  private projectRows(code: number, next: Frame, most: number): void {
    const { rows, places, tally } = this;
    this.meter.spend(4 * most);
    next.rows = atLeast(next.rows, most + 1);
    const into = next.rows;
    let length = 0;
    for (let k = this.starts[code], end = this.starts[code + 1]; k < end; k++) {
      const start = length;
      for (let at = places[k], other = rows[at]; other !== END; other = rows[++at]) {
        // It is written in any case, and kept only if it is wanted.
        into[length] = tally[other] - 1;
        length += -tally[other] >>> 31;
      }
      if (length > start) into[length++] = END;
    }
    next.deliver(length);
  }

  private deliver(length: number): void {
    const { size, rows, starts, counts, looksBack } = this;
    this.words = 0;
    // Each start runs one code ahead until its run is filled.
    starts[0] = starts[1] = 0;
    for (let code = 1; code < size; code++) starts[code + 1] = starts[code] + counts[code - 1];
    this.places = atLeast(this.places, length);
    const { places } = this;
    for (let at = 0, rowStart = 0; at < length; at++) {
      if (rows[at] === END) rowStart = at + 1;
      else places[starts[rows[at] + 1]++] = looksBack ? rowStart : at + 1;
    }
  }
}
