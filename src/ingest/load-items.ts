import { randomUUID } from 'node:crypto';
import { fileError } from '../corpus/errors.ts';
import { DEFAULT_TYPE, type ItemId, itemId, itemName } from '../corpus/item.ts';
import type { Limits } from '../corpus/limits.ts';
import { looseName } from '../corpus/text.ts';
import type { ItemRow } from '../formats/items/item-row.ts';
import type { ItemColumns } from '../formats/items/item-table.ts';
import { readItems } from '../formats/items/read-items.ts';
import type { Store } from '../store/store.ts';
import { type ItemUpdate, type UpdateSummary, updateItems } from './update-items.ts';

/** The corpus's items as they are now. */
export interface Directory {
  /** Each type, with the number of its items that units hold. */
  typeSizes(): Map<string, number>;
  /** The items that a name fits, and whether units hold them or they are only groups. */
  lookUp(name: string): { item: ItemId; isHeld: boolean }[];
}

export interface ItemsOptions extends ItemColumns {
  limits: Limits;
  stop?: boolean;
  type?: string;
}

export interface ItemsSummary extends UpdateSummary {
  reading: string;
  rows: number;
  /** The items that units hold and the file names. */
  matched: number;
}

/** A file is about a type if it names this share of its items. */
const TELLING_SHARE = 0.1;

function typeOf(item: ItemId): string {
  return itemName(item).type;
}

/** Finds the items that rows mean. A row also speaks for items that later files may bring. */
class Matcher {
  readonly held = new Set<ItemId>();
  private readonly types: string[];
  private readonly isTypeGiven: boolean;

  constructor(
    private readonly directory: Directory,
    rows: readonly ItemRow[],
    { type, keyName }: { type?: string; keyName?: string },
  ) {
    const sizes = directory.typeSizes();
    const spelt = (name: string | undefined): string | undefined =>
      [...sizes.keys()].find((known) => name && looseName(known) === looseName(name));
    const given = spelt(type) ?? type ?? spelt(keyName);
    for (const found of rows.flatMap(({ names }) => names.flatMap((name) => directory.lookUp(name)))) {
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

  itemsOf({ names }: ItemRow): ItemId[] {
    const elsewhere = this.isTypeGiven
      ? []
      : names.flatMap((name) => this.directory.lookUp(name)).filter(({ isHeld }) => isHeld);
    return [
      ...new Set([...this.types.flatMap((type) => this.inType(type, names)), ...elsewhere.map(({ item }) => item)]),
    ];
  }

  /** With no such item yet, the first name becomes its key. */
  inType(type: string, names: readonly string[]): ItemId[] {
    const found = names.flatMap((name) => this.directory.lookUp(itemId({ type, key: name })));
    return found.length > 0 ? found.map(({ item }) => item) : [itemId({ type, key: names[0] })];
  }
}

/** Rows about one item add up. */
class Updates {
  readonly byItem = new Map<ItemId, ItemUpdate>();
  readonly lines = new Map<ItemId, number>();

  add(line: number, { item, label, stop, ...lists }: ItemUpdate): void {
    const update = this.byItem.get(item) ?? { item };
    for (const field of ['categories', 'parents', 'places'] as const) {
      if (lists[field]) update[field] = [...new Set([...(update[field] ?? []), ...lists[field]])].sort();
    }
    this.byItem.set(item, { ...update, label: label ?? update.label, stop: stop ?? update.stop });
    this.lines.set(item, line);
  }
}

/** Loads labels, categories, stop items or parents from one file, as one job. */
export async function loadItems(
  store: Store,
  corpus: string,
  path: string,
  directory: Directory,
  options: ItemsOptions,
): Promise<ItemsSummary> {
  const { rows, reading, keyName } = await readItems(
    path,
    { ...options, isItem: (name) => directory.lookUp(name).length > 0 },
    options.limits,
  );
  const matcher = new Matcher(directory, rows, { type: options.type, keyName });
  const updates = new Updates();
  for (const row of rows) {
    const { line, label, categories, place, levels = [] } = row;
    for (const item of matcher.itemsOf(row)) {
      updates.add(line, {
        item,
        label,
        categories,
        stop: options.stop,
        places: place === undefined ? undefined : [place],
      });
      let children = [item];
      for (const [depth, { type = typeOf(item), keys }] of levels.entries()) {
        const parents = keys.flatMap((key) => matcher.inType(type, [key]));
        // A blank level is stepped over, but an item's own blank parents do take the old ones away.
        if (parents.length > 0 || depth === 0)
          for (const child of children) updates.add(line, { item: child, parents });
        if (parents.length > 0) children = parents;
      }
    }
  }

  const onCycle = (items: readonly ItemId[], cause: string): never => {
    throw fileError(
      { file: path, line: items.reduce((last, item) => Math.max(last, updates.lines.get(item) ?? 0), 0) },
      `its ${cause}`,
    );
  };
  const summary = await updateItems(store, { corpus, jobId: randomUUID() }, [...updates.byItem.values()], onCycle);
  return { ...summary, reading, rows: rows.length, matched: matcher.held.size };
}
