import type { Fact, ItemFact, MergeFact } from './fact.ts';
import { Hierarchy } from './hierarchy.ts';
import { type ItemId, itemName } from './item.ts';
import { compareText } from './text.ts';

export interface About extends Omit<ItemFact, 'kind'> {
  tag?: boolean;
  /** The other names that mean it, sorted. */
  aliases?: string[];
  /** The keys of merged items that had a label. They name it too, but are not shown. */
  formerKeys?: string[];
}

/** A merge that is in force, with the name that its alias had. */
export interface Merge extends Omit<MergeFact, 'kind'> {
  label: string;
}

/** What a corpus's facts add up to, with aliases and merges resolved. */
export class Knowledge {
  readonly hierarchy: Hierarchy;
  readonly entries = new Map<ItemId, About>();
  /** By the item that is merged away. */
  readonly merges = new Map<ItemId, Merge>();
  private readonly targets = new Map<ItemId, ItemId>();
  private readonly dropped = new Set<ItemId>();

  constructor(facts: readonly Fact[]) {
    for (const fact of facts) if (fact.kind === 'alias') this.targets.set(fact.alias, fact.item);
    for (const [alias, item] of this.targets) this.addNames(item, 'aliases', [itemName(alias).key]);

    // From the weakest to the strongest: the source, then the user; of an alias, then of the item itself.
    const said = facts.filter((fact) => fact.kind === 'source' || fact.kind === 'item');
    const weight = ({ kind, item }: (typeof said)[number]): number =>
      (kind === 'item' ? 2 : 0) + (this.targets.has(item) ? 0 : 1);
    said.sort((a, b) => weight(a) - weight(b) || (a.item < b.item ? -1 : 1));
    for (const { kind, item, ...fields } of said) Object.assign(this.entry(this.canonical(item)), fields);

    this.merge(facts.filter((fact) => fact.kind === 'merge').sort((a, b) => compareText(a.alias, b.alias)));
    for (const entry of this.entries.values()) {
      entry.aliases?.sort();
      entry.parents &&= entry.parents.flatMap((given) => {
        const parent = this.canonical(given);
        // An item that was merged with its parent is not its own.
        return this.isDropped(parent) || (parent === entry.item && this.isMergedInto(parent)) ? [] : parent;
      });
    }
    this.hierarchy = new Hierarchy([...this.entries.values()]);
  }

  /** False if every stored member stands for itself. */
  get hasAliases(): boolean {
    return this.targets.size + this.dropped.size > 0;
  }

  canonical(item: ItemId): ItemId {
    return this.targets.get(item) ?? item;
  }

  labelOf(item: ItemId): string {
    return this.entries.get(item)?.label ?? itemName(item).key;
  }

  /** A dropped item counts as held by no unit. */
  isDropped(item: ItemId): boolean {
    return this.dropped.has(this.canonical(item));
  }

  private isMergedInto(item: ItemId): boolean {
    return this.entries.get(item)?.formerKeys !== undefined;
  }

  /** Merges lie on top of the sources' aliases, and may form chains. One that would close a ring has no effect. */
  private merge(facts: readonly MergeFact[]): void {
    const parents = new Map<ItemId, ItemId>();
    const rootOf = (item: ItemId): ItemId => {
      let root = item;
      while (parents.has(root)) root = parents.get(root) as ItemId;
      if (root !== item) parents.set(item, root);
      return root;
    };
    for (const { alias, item } of facts) {
      const from = this.canonical(alias);
      const into = item === undefined ? undefined : rootOf(this.canonical(item));
      if (this.merges.has(from) || from === into) continue;
      this.merges.set(from, { alias, item, label: this.labelOf(from) });
      if (into === undefined) this.dropped.add(from);
      else parents.set(from, into);
    }

    for (const [alias, item] of parents.size > 0 ? this.targets : []) this.targets.set(alias, rootOf(item));
    for (const from of parents.keys()) {
      const into = rootOf(from);
      const { label, aliases = [], categories, parents: above, places } = this.entry(from);
      const { key } = itemName(from);
      this.targets.set(from, into);
      this.entries.delete(from);
      this.addNames(into, 'aliases', [label ?? key, ...aliases]);
      this.addNames(into, 'formerKeys', label === undefined ? [] : [key]);
      const entry = this.entry(into);
      entry.categories ??= categories;
      entry.parents ??= above;
      entry.places ??= places;
    }
  }

  private addNames(item: ItemId, list: 'aliases' | 'formerKeys', names: readonly string[]): void {
    const entry = this.entry(item);
    entry[list] ??= [];
    for (const name of names) entry[list].push(name);
  }

  private entry(item: ItemId): About {
    const entry = this.entries.get(item) ?? { item };
    this.entries.set(item, entry);
    return entry;
  }
}
