import type { Fact, ItemFact } from './fact.ts';
import { Hierarchy } from './hierarchy.ts';
import type { ItemId } from './item.ts';

export interface About extends Omit<ItemFact, 'kind'> {
  tag?: boolean;
  aliases?: ItemId[];
}

/** What a corpus's facts add up to, with aliases resolved. */
export class Knowledge {
  readonly hierarchy: Hierarchy;
  readonly entries = new Map<ItemId, About>();
  private readonly targets = new Map<ItemId, ItemId>();

  constructor(facts: readonly Fact[]) {
    for (const fact of facts) if (fact.kind === 'alias') this.targets.set(fact.alias, fact.item);
    for (const [alias, item] of this.targets) {
      const entry = this.entry(item);
      entry.aliases = [...(entry.aliases ?? []), alias].sort();
    }

    // From the weakest to the strongest: the source, then the user; of an alias, then of the item itself.
    const said = facts.filter((fact) => fact.kind === 'source' || fact.kind === 'item');
    const weight = ({ kind, item }: (typeof said)[number]): number =>
      (kind === 'item' ? 2 : 0) + (this.targets.has(item) ? 0 : 1);
    said.sort((a, b) => weight(a) - weight(b) || (a.item < b.item ? -1 : 1));
    for (const { kind, item, ...fields } of said) Object.assign(this.entry(this.canonical(item)), fields);

    for (const entry of this.entries.values()) entry.parents &&= entry.parents.map((parent) => this.canonical(parent));
    this.hierarchy = new Hierarchy([...this.entries.values()]);
  }

  get hasAliases(): boolean {
    return this.targets.size > 0;
  }

  canonical(item: ItemId): ItemId {
    return this.targets.get(item) ?? item;
  }

  private entry(item: ItemId): About {
    const entry = this.entries.get(item) ?? { item };
    this.entries.set(item, entry);
    return entry;
  }
}
