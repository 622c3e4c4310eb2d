import type { AliasFact, Fact, SourceFact } from '../corpus/fact.ts';
import type { ItemId } from '../corpus/item.ts';
import { detach } from '../corpus/text.ts';

/** What a job's files say about their items, on top of what the corpus has from earlier ones. */
export class SourceNames {
  private readonly aliases = new Map<ItemId, AliasFact>();
  private readonly described = new Map<ItemId, SourceFact>();
  private readonly spellings = new Map<ItemId, { text: string; lead: number }>();

  constructor(facts: readonly Fact[]) {
    for (const fact of facts) {
      if (fact.kind === 'alias') this.aliases.set(fact.alias, fact);
      if (fact.kind === 'source') this.described.set(fact.item, fact);
    }
  }

  canonical(item: ItemId): ItemId {
    return this.aliases.get(item)?.item ?? item;
  }

  isTag(item: ItemId): boolean {
    return this.described.get(item)?.tag === true;
  }

  labelOf(item: ItemId): string | undefined {
    return this.described.get(item)?.label;
  }

  describe(item: ItemId, fields: Omit<SourceFact, 'kind' | 'item'>): void {
    this.described.set(item, { kind: 'source', item, ...this.described.get(item), ...fields });
  }

  /** An alias keeps its first meaning. */
  addAlias(alias: ItemId, item: ItemId): void {
    if (alias !== item && !this.aliases.has(alias)) this.aliases.set(alias, { kind: 'alias', alias, item });
  }

  /** For an item that has no label yet: a spelling that most mentions share wins (Boyer and Moore's vote). */
  suggestLabel(item: ItemId, text: string): void {
    const best = this.spellings.get(item);
    if (!best?.lead) this.spellings.set(item, { text: detach(text), lead: 1 });
    else best.lead += best.text === text ? 1 : -1;
  }

  /** Old and new alike. */
  facts(): Fact[] {
    for (const [item, { text }] of this.spellings)
      if (this.labelOf(item) === undefined) this.describe(item, { label: text });
    return [...this.aliases.values(), ...this.described.values()];
  }
}
