import type { ItemName } from '../corpus/item.ts';
import { compareText, fold, looseName } from '../corpus/text.ts';
import { partitionPoint } from './sorted.ts';

/** The names of a snapshot's items, by rank. Analyses never see it: strings stay at the edge. */
export class Catalog {
  readonly types: string[] = [];
  private readonly typeStarts: number[] = [];
  private readonly keys: string[];
  private folded?: string[];
  private byLooseName?: Map<string, number[]>;

  /** `items` is sorted by type and key. */
  constructor(items: readonly ItemName[]) {
    this.keys = items.map(({ key }) => key);
    items.forEach(({ type }, item) => {
      if (type === this.types.at(-1)) return;
      this.types.push(type);
      this.typeStarts.push(item);
    });
    this.typeStarts.push(items.length);
  }

  get size(): number {
    return this.keys.length;
  }

  name(item: number): ItemName {
    const type = partitionPoint(0, this.types.length, (t) => this.typeStarts[t + 1] <= item);
    return { type: this.types[type], key: this.keys[item] };
  }

  /** An item that was given no label shows its key. */
  label(item: number): string {
    return this.keys[item];
  }

  /** The ranks of a type's items, the end left out. */
  typeRange(type: string): [start: number, end: number] {
    const index = this.types.indexOf(type);
    return index < 0 ? [0, 0] : [this.typeStarts[index], this.typeStarts[index + 1]];
  }

  find({ type, key }: ItemName): number | undefined {
    const [start, end] = this.typeRange(type);
    const item = partitionPoint(start, end, (rank) => compareText(this.keys[rank], key) < 0);
    return item < end && this.keys[item] === key ? item : undefined;
  }

  /** The items of that name when case, accents and spacing are ignored. */
  findLoosely(name: string): readonly number[] {
    if (!this.byLooseName) {
      const index = new Map<string, number[]>();
      this.keys.forEach((key, item) => {
        const loose = looseName(key);
        if (!index.get(loose)?.push(item)) index.set(loose, [item]);
      });
      this.byLooseName = index;
    }
    return this.byLooseName.get(looseName(name)) ?? [];
  }

  foldedLabels(): readonly string[] {
    this.folded ??= this.keys.map(fold);
    return this.folded;
  }
}
