import { fileError, type Place } from '../corpus/errors.ts';
import { type ItemId, idPrefix } from '../corpus/item.ts';
import { detach, grouped, looseName, quote } from '../corpus/text.ts';
import { MAX_ITEM_ID_BYTES, MAX_TYPE_BYTES } from '../corpus/unit.ts';

export type IdMaker = (key: string, place: Place) => ItemId;

/** The items of one job. Each id is made once, so later steps hash and hold one string for all its mentions. */
export class ItemIds {
  private readonly byType = new Map<string, Map<string, ItemId>>();

  /** `knownTypes` are those that the corpus has: a header in another letter case must not start a new one. */
  constructor(private readonly knownTypes: readonly string[]) {}

  get count(): number {
    return [...this.byType.values()].reduce((sum, ids) => sum + ids.size, 0);
  }

  get newTypes(): string[] {
    return [...this.byType.keys()].filter((type) => !this.knownTypes.includes(type));
  }

  ofType(spelling: string): IdMaker {
    const type =
      [...this.knownTypes, ...this.byType.keys()].find((known) => looseName(known) === looseName(spelling)) ?? spelling;
    const ids = this.byType.get(type) ?? new Map<string, ItemId>();
    this.byType.set(type, ids);
    const prefix = idPrefix(type);
    return (key, place) => {
      let id = ids.get(key);
      if (id !== undefined) return id;
      id = detach(prefix + key);
      if (Buffer.byteLength(id) > MAX_ITEM_ID_BYTES || Buffer.byteLength(type) > MAX_TYPE_BYTES) {
        const cause = `the item ${quote(id)} is too long: ${grouped(MAX_ITEM_ID_BYTES)} bytes are allowed, ${MAX_TYPE_BYTES} of them for its type.`;
        throw fileError(place, `${cause} Check --delimiter and --separator.`, 'LIMIT_EXCEEDED');
      }
      ids.set(id.slice(prefix.length), id);
      return id;
    };
  }
}
