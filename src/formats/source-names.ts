import type { AliasFact, Fact, SourceFact } from '../corpus/fact.ts';
import type { ItemId } from '../corpus/item.ts';
import { detach } from '../corpus/text.ts';

/** One way in which a job's files write an item. */
export interface Spelling {
  text: string;
  count: number;
  startsWithName: boolean;
  /** The item's next, in a list that is nearly always one long. */
  next?: Spelling;
}

/** Older records have names in capitals, which is nobody's own spelling. */
function isLastResort({ text, startsWithName }: Spelling): boolean {
  return startsWithName && !/^[^,]*\p{Ll}/u.test(text);
}

function usual(first: Spelling): Spelling {
  let best = first;
  for (let other = first.next; other; other = other.next) {
    const lead = Number(isLastResort(best)) - Number(isLastResort(other)) || other.count - best.count;
    if (lead > 0) best = other;
  }
  return best;
}

/** An item with no label shows its key, which serves for a name that it spells as well as the files do. */
function isSpeltByKey(item: ItemId, spelling: Spelling): boolean {
  if (!spelling.startsWithName) return false;
  const key = item.slice(item.indexOf(':') + 1);
  return key === spelling.text || (key.toUpperCase() === spelling.text && key !== key.toLowerCase());
}

/** What a job's files say about their items, on top of what the corpus has from earlier ones. */
export class SourceNames {
  private readonly aliases = new Map<ItemId, AliasFact>();
  private readonly claimed = new Set<ItemId>();
  private readonly described = new Map<ItemId, SourceFact>();
  private readonly spellings = new Map<ItemId, Spelling>();

  constructor(facts: readonly Fact[]) {
    for (const fact of facts) {
      if (fact.kind === 'alias') this.aliases.set(fact.alias, fact);
      if (fact.kind === 'source') this.described.set(fact.item, fact);
    }
  }

  get hasAliases(): boolean {
    return this.aliases.size > 0;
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

  /** For an alias that may prove to fit two items. It is then dropped, unless the corpus has it already. */
  claimAlias(alias: ItemId, item: ItemId): void {
    const meaning = this.aliases.get(alias)?.item;
    if (meaning === undefined && !this.claimed.has(alias)) {
      this.claimed.add(alias);
      this.addAlias(alias, item);
    } else if (meaning !== item && this.claimed.has(alias)) this.aliases.delete(alias);
  }

  /** The tally of one spelling, which the caller counts up. `startsWithName` is for a text that starts with a surname. */
  spelling(item: ItemId, text: string, startsWithName = false): Spelling {
    let last: Spelling | undefined;
    for (let known = this.spellings.get(item); known; known = known.next) {
      if (known.text === text) return known;
      last = known;
    }
    const added: Spelling = { text: detach(text), count: 0, startsWithName, next: undefined };
    if (last) last.next = added;
    else this.spellings.set(item, added);
    return added;
  }

  /** For an item that has no label yet: its commonest spelling wins, and of equals the first. */
  suggestLabel(item: ItemId, text: string, startsWithName = false): void {
    this.spelling(item, text, startsWithName).count++;
  }

  /** Old and new alike. */
  facts(): Fact[] {
    for (const [item, first] of this.spellings) {
      const best = usual(first);
      if (!isSpeltByKey(item, best) && this.labelOf(item) === undefined) this.describe(item, { label: best.text });
    }
    return [...this.aliases.values(), ...this.described.values()];
  }
}
