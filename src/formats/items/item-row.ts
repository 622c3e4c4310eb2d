/** What one row of an items file says. Its names are yet to be matched with the corpus's items. */
export interface ItemRow {
  line: number;
  /** Ways to name the item, such as a MeSH id and its heading. */
  names: string[];
  label?: string;
  categories?: string[];
  /** Its parents, then theirs, and so on. A level with no type shares the item's. */
  levels?: { type?: string; keys: string[] }[];
  place?: string;
}

export interface ItemRows {
  reading: string;
  /** The name of the key's column, which may be an item type. */
  keyName?: string;
  rows: ItemRow[];
}
