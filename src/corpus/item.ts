/** `type:key`. A colon or percent sign in the type is escaped, so the first colon always parts the two. */
export type ItemId = string;

export interface ItemName {
  type: string;
  key: string;
}

export const DEFAULT_TYPE = 'item';

/** What stands before the key in the id of every item of this type. */
export function idPrefix(type: string): string {
  return `${type.replace(/[%:]/g, encodeURIComponent)}:`;
}

export function itemId({ type, key }: ItemName): ItemId {
  return idPrefix(type) + key;
}

export function itemName(id: ItemId): ItemName {
  const colon = id.indexOf(':');
  return { type: decodeURIComponent(id.slice(0, colon)), key: id.slice(colon + 1) };
}
