import type { Meter } from '../../graph/meter.ts';

/** 1 if an entry stays: it has a new code, or it ends a row. */
function stays(old: number, entry: number): number {
  return ((0 - entry) | (old - 1)) >>> 31;
}

function atLeast(array: Int32Array, length: number): Int32Array {
  return array.length >= length ? array : new Int32Array(Math.ceil(1.5 * length));
}

/** Entries are read this many at a time before any is written, since a read would wait for an earlier write's address. */
const GROUP = 4;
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
  private ownBits = NONE;
  private starts = NONE;
  /** The intersections that `countWith` made, and where each found code's starts. */
  private joined = NONE;
  private joinedStarts = NONE;

  /** Rows hold each code plus 1, and end with 0. */
  private rows = NONE;
  /** For each code, in a run from `starts`, where to read on in the rows that hold it. */
  private places = NONE;
  /** What `countWith` read of them, end to end, so that later passes need no branch and miss no cache. */
  private read = NONE;
  private readLength = 0;
  /** By code plus 1. All zeros between uses. */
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
    const room = (): Int32Array => new Int32Array(2 * size + 2);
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
    this.meter.spend(4 * length);
    this.makeRuns(length);
    const { places, starts } = this;
    const rows = new Int32Array(length);
    for (let code = lists.length - 1; code >= 0; code--) {
      const list = lists[code];
      for (let k = 0, place = starts[code + 1]; k < list.length; k++) {
        const end = ends[list[k]]--;
        rows[end - 1] = code + 1;
        places[place++] = end;
      }
    }
    lists.forEach((list, code) => {
      for (let k = 0; k < list.length && this.looksBack; k++) places[starts[code + 1] + k] = ends[list[k]];
    });
    starts.copyWithin(0, 1, lists.length + 1)[lists.length] = length - unitCount;
    this.rows = rows;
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
      this.tally[this.found[k] + 1] = k + 1;
      entries += next.counts[k];
    }
    // Bits pay where no later set can leave them nearly empty, and pairs of them cost less than the rows' pairs.
    const isDense = units <= Math.max(512, 24 * this.minCount) && next.size * units <= 24 * entries;
    this.copyWanted(next, entries + units);
    if (isDense) next.makeBits(units, entries + units);
    else next.deliver(entries + units);
    for (let k = 0; k < next.size; k++) this.tally[this.found[k] + 1] = 0;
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
    const { size, rows, places, tally, found, foundCounts } = this;
    const minCount = this.minCount | 0;
    this.read = atLeast(this.read, GROUP + Math.min(rows.length, this.counts[code] * (size + 1)));
    const { read } = this;
    const start = this.starts[code];
    const end = this.starts[code + 1];
    // A pass with no branch fetches many rows into the cache at once, where the next would wait for each in turn.
    for (let k = start; k < end; k++) read[k - start] = rows[places[k]];
    let length = 0;
    for (let k = start; k < end; k++) {
      for (let at = places[k], entry = 1; entry !== 0; at++) {
        entry = rows[at];
        read[length++] = entry;
      }
    }
    read.fill(0, length, length + GROUP);
    this.readLength = length;
    this.meter.spend(3 * length + 6 * (end - start) + 20);

    // With a head start, neither a row's end nor its own code ever comes to be found.
    tally[0] = tally[code + 1] = minCount;
    let count = 0;
    for (let k = 0; k < length; k += GROUP) {
      const a = read[k];
      const b = read[k + 1];
      const c = read[k + 2];
      const d = read[k + 3];
      if (++tally[a] === minCount) found[count++] = a - 1;
      if (++tally[b] === minCount) found[count++] = b - 1;
      if (++tally[c] === minCount) found[count++] = c - 1;
      if (++tally[d] === minCount) found[count++] = d - 1;
    }
    if (count > 1) found.subarray(0, count).sort();
    for (let k = 0; k < count; k++) foundCounts[k] = tally[found[k] + 1];
    tally[code + 1] = 0;
    if (size < 16 * length) tally.fill(0, 0, size + 1);
    else for (let k = 0; k < length; k++) tally[read[k]] = 0;
    return count;
  }

  private copyWanted(next: Frame, length: number): void {
    const { read, readLength, tally } = this;
    this.meter.spend(4 * length);
    next.rows = atLeast(next.rows, length + GROUP);
    const { rows } = next;
    for (let k = 0, at = 0; k < readLength; k += GROUP) {
      // Each is written, and then written over unless it stays.
      const a = tally[read[k]];
      const b = tally[read[k + 1]];
      const c = tally[read[k + 2]];
      const d = tally[read[k + 3]];
      const afterA = (at + stays(read[k], a)) | 0;
      const afterB = (afterA + stays(read[k + 1], b)) | 0;
      const afterC = (afterB + stays(read[k + 2], c)) | 0;
      const afterD = (afterC + stays(read[k + 3], d)) | 0;
      rows[at] = a;
      rows[afterA] = b;
      rows[afterB] = c;
      rows[afterC] = d;
      at = afterD;
    }
  }

  private makeBits(units: number, length: number): void {
    const { size, rows, starts } = this;
    const words = 2 * Math.ceil(units / 64);
    // Row ends write to a bit set before the others.
    this.ownBits = atLeast(this.ownBits, (size + 1) * words);
    const bits = this.ownBits.fill(0, 0, (size + 1) * words);
    for (let k = 0, unit = 0; k < length; k++) {
      const entry = rows[k];
      bits[(Math.imul(entry, words) + (unit >>> 5)) | 0] |= 1 << unit;
      unit = (unit + ((entry - 1) >>> 31)) | 0;
    }
    this.words = words;
    this.bits = bits;
    for (let code = 0; code < size; code++) starts[code] = (code + 1) * words;
  }

  private deliver(length: number): void {
    this.makeRuns(length);
    const { rows, places, starts, looksBack } = this;
    for (let at = 0, rowStart = 0; at < length; at++) {
      if (rows[at] === 0) rowStart = at + 1;
      else places[starts[rows[at]]++] = looksBack ? rowStart : at + 1;
    }
  }

  /** Each code's start is put one place on, where filling its run moves it up to be the next code's. */
  private makeRuns(length: number): void {
    const { size, starts, counts } = this;
    this.words = 0;
    starts[0] = starts[1] = 0;
    for (let code = 1; code < size; code++) starts[code + 1] = starts[code] + counts[code - 1];
    this.places = atLeast(this.places, length);
  }
}
