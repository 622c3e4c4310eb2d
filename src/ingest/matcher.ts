import { DEFAULT_TYPE, type ItemId, itemId, itemName } from '../corpus/item.ts';
import { looseName } from '../corpus/text.ts';
import { type KeyRule, keyRuleFor } from '../formats/items/key-rules.ts';

/** The corpus's items as they are now. */
export interface Directory {
  /** Each type, with the number of its items that units hold. */
  typeSizes(): Map<string, number>;
  /** The items that a name fits, and whether units hold them or they are only groups. */
  lookUp(name: string): { item: ItemId; isHeld: boolean }[];
  /** All that differ from the name in case, accents and spacing at most. */
  lookAlike(name: string): ItemId[];
  sample(type: string): { key: string; label: string }[];
}

interface Named {
  names: readonly string[];
}

/** A file is about a type if it names this share of its items. */
const TELLING_SHARE = 0.1;

function typeOf(item: ItemId): string {
  return itemName(item).type;
}

/** Finds the items that rows mean. A row also speaks for items that later files may bring. */
export class Matcher {
  readonly held = new Set<ItemId>();
  private readonly types: string[];
  private readonly isTypeGiven: boolean;
  private readonly keyRules: Map<string, KeyRule>;

  constructor(
    private readonly directory: Directory,
    rows: readonly Named[],
    { type, keyName }: { type?: string; keyName?: string },
  ) {
    const sizes = directory.typeSizes();
    this.keyRules = new Map(Array.from(sizes.keys(), (name) => [name, keyRuleFor(name, directory.sample(name))]));
    const spelt = (name: string | undefined): string | undefined =>
      [...sizes.keys()].find((known) => name && looseName(known) === looseName(name));
    const given = spelt(type) ?? type ?? spelt(keyName);
    for (const found of rows.flatMap(({ names }) => names.flatMap((name) => this.lookUp(name)))) {
      if (found.isHeld && (given ?? typeOf(found.item)) === typeOf(found.item)) this.held.add(found.item);
    }
    const named = (candidate: string): number => [...this.held].filter((item) => typeOf(item) === candidate).length;
    const ranked = [...sizes]
      .map(([name, size]) => ({ name, size, named: named(name) }))
      .sort((a, b) => b.named - a.named || b.size - a.size);
    const telling = ranked.filter(
      (entry, i) => i === 0 || (entry.named > 0 && entry.named >= TELLING_SHARE * entry.size),
    );
    this.isTypeGiven = given !== undefined;
    this.types = given ? [given] : telling.length > 0 ? telling.map(({ name }) => name) : [DEFAULT_TYPE];
  }

  itemsOf({ names }: Named): ItemId[] {
    const elsewhere = this.isTypeGiven ? [] : names.flatMap((name) => this.lookUp(name)).filter(({ isHeld }) => isHeld);
    return [
      ...new Set([...this.types.flatMap((type) => this.inType(type, names)), ...elsewhere.map(({ item }) => item)]),
    ];
  }

  /** With no such item yet, the first name makes its key. */
  inType(type: string, names: readonly string[]): ItemId[] {
    const found = names.flatMap((name) => {
      const named = this.directory.lookUp(itemId({ type, key: name }));
      return named.length > 0 ? named : this.directory.lookUp(this.idFor(type, name));
    });
    return found.length > 0 ? found.map(({ item }) => item) : [this.idFor(type, names[0])];
  }

  private idFor(type: string, name: string): ItemId {
    return itemId({ type, key: this.keyRules.get(type)?.(name) || name });
  }

  /** Where a type folds its names, also by the key that the name would get. */
  private lookUp(name: string): ReturnType<Directory['lookUp']> {
    const folding = [...this.keyRules].filter(([, rule]) => rule !== String);
    return [name, ...folding.map(([type]) => this.idFor(type, name))].flatMap((ref) => this.directory.lookUp(ref));
  }
}
