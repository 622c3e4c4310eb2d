import { type ItemId, type ItemName, itemId, itemName } from '../corpus/item.ts';
import type { About, Knowledge } from '../corpus/knowledge.ts';
import { compareText, fold, looseName } from '../corpus/text.ts';
import { partitionPoint } from './sorted.ts';

type Index = Map<string, number[]>;

function indexBy(size: number, namesOf: (item: number) => readonly string[]): Index {
  const index: Index = new Map();
  for (let item = 0; item < size; item++) {
    for (const name of namesOf(item)) {
      const items = index.get(name);
      if (!items) index.set(name, [item]);
      else if (items.at(-1) !== item) items.push(item);
    }
  }
  return index;
}

/** The names of a snapshot's items and what is known of them, by rank. Analyses never see it: strings stay at the edge. */
export class Catalog {
  readonly types: string[] = [];
  readonly stopItems: number[] = [];
  /** References that have been looked up before. Clients send the same ones again and again. */
  readonly resolved = new Map<string, number>();
  private readonly typeStarts: number[] = [];
  private readonly keys: string[];
  private readonly abouts = new Map<number, About>();
  private folded?: string[];
  private byOtherName?: Index;
  private byLooseName?: Index;
  private byCategory?: Index;

  /** `items` is sorted by type and key. */
  constructor(
    items: readonly ItemName[],
    readonly knowledge: Knowledge,
  ) {
    this.keys = items.map(({ key }) => key);
    items.forEach((name, item) => {
      const about = knowledge.entries.size > 0 ? knowledge.entries.get(itemId(name)) : undefined;
      if (about) this.abouts.set(item, about);
      if (about?.stop) this.stopItems.push(item);
      if (name.type === this.types.at(-1)) return;
      this.types.push(name.type);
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

  id(item: number): ItemId {
    return itemId(this.name(item));
  }

  /** An item that was given no label shows its key. */
  label(item: number): string {
    return this.abouts.get(item)?.label ?? this.keys[item];
  }

  /** Its other names. */
  aliases(item: number): string[] {
    return [...new Set(this.abouts.get(item)?.aliases)].filter((name) => name !== this.label(item));
  }

  categories(item: number): readonly string[] {
    return this.abouts.get(item)?.categories ?? [];
  }

  isStop(item: number): boolean {
    return this.abouts.get(item)?.stop === true;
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

  /** The ranks of those that the snapshot has, ascending. */
  findAll(ids: Iterable<ItemId>): number[] {
    return [...ids].flatMap((id) => this.find(itemName(id)) ?? []).sort((a, b) => a - b);
  }

  /** The items of any type with exactly this key, label or alias. */
  findExactly(name: string): readonly number[] {
    this.byOtherName ??= indexBy(this.size, (item) => this.otherNames(item));
    const byKey = this.types.flatMap((type) => this.find({ type, key: name }) ?? []);
    const others = this.byOtherName.get(name);
    return others ? [...new Set([...byKey, ...others])] : byKey;
  }

  /** The same when case, accents and spacing are ignored. */
  findLoosely(name: string): readonly number[] {
    this.byLooseName ??= indexBy(this.size, (item) => [this.keys[item], ...this.otherNames(item)].map(looseName));
    return this.byLooseName.get(looseName(name)) ?? [];
  }

  itemsByCategory(): ReadonlyMap<string, readonly number[]> {
    this.byCategory ??= indexBy(this.size, (item) => this.categories(item));
    return this.byCategory;
  }

  parents(item: number): number[] {
    return this.findAll(this.knowledge.hierarchy.parentsOf(this.id(item)));
  }

  children(item: number): number[] {
    return this.findAll(this.knowledge.hierarchy.childrenOf(this.id(item)));
  }

  withDescendants(items: readonly number[]): number[] {
    return this.findAll(this.knowledge.hierarchy.withDescendants(items.map((item) => this.id(item))));
  }

  foldedLabels(): readonly string[] {
    this.folded ??= this.keys.map((_, item) => fold(this.label(item)));
    return this.folded;
  }

  private otherNames(item: number): string[] {
    const about = this.abouts.get(item);
    return about ? [this.label(item), ...(about.aliases ?? []), ...(about.formerKeys ?? [])] : [];
  }
}
