// An upload takes the flags of `throughline ingest` as a query string. These are the page's words for them.

export const FORMATS: Record<string, string> = {
  baskets: 'A basket on each line',
  table: 'A table with item columns',
  records: 'Each value is an item',
  wide: 'A column for each item',
  pairs: 'Pairs with their counts',
};
export const COLUMN_FLAGS: Record<string, string> = {
  unit: "Unit's id",
  items: 'Items',
  label: 'Title',
  date: 'Date',
  'item-label': "Item's name",
  text: 'Text to take terms from',
};
export const TEXT_FLAGS: Record<string, string> = {
  delimiter: 'Between cells',
  separator: 'Within a cell',
  'date-format': 'Date format',
  where: 'Only rows where',
  sheet: 'Sheet',
};
export const SWITCHES: Record<string, string> = {
  'no-header': 'The first row is data',
  append: 'Add to units of the same id',
  'replace-file': 'Replace a file of this name',
  'add-file': 'Keep a file of this name',
  'forget-flags': "Forget the corpus's earlier options",
};
const LABELS = new Map(Object.entries({ format: 'Layout', ...COLUMN_FLAGS, ...TEXT_FLAGS, ...SWITCHES }));
const FLAG = /(?<=^|[\s(])--([a-z][a-z-]+)/g;

export function labelOf(flag: string): string {
  return LABELS.get(flag) ?? flag[0].toUpperCase() + flag.slice(1).replaceAll('-', ' ');
}

/** The rarer flags get a field only once they are set, or once a message names them. */
export function rareFlags(flags: string, messages: string): string[] {
  const named = [...new URLSearchParams(flags).keys(), ...Array.from(messages.matchAll(FLAG), ([, flag]) => flag)];
  return [...new Set(named)].filter((flag) => !LABELS.has(flag) && flag !== 'dry-run');
}

/** A message from the server, with the names of the page's fields in place of flags. */
export function inFieldWords(message: string): string {
  return message
    .replace(/--format (\w+)/g, (said, format) => (FORMATS[format] ? `the layout “${FORMATS[format]}”` : said))
    .replace(FLAG, (_, flag) => `“${labelOf(flag)}”`);
}

export function proposalInWords(proposal: string): string {
  const words = Array.from(new URLSearchParams(proposal), ([flag, value]) =>
    value ? `${labelOf(flag)}: ${(flag === 'format' && FORMATS[value]) || value}` : labelOf(flag),
  );
  return words.join(' · ');
}

/** `flags`, with those of `more` in place of any of the same name. */
export function withFlags(flags: string, more: string): string {
  const added = new URLSearchParams(more);
  const kept = [...new URLSearchParams(flags)].filter(([name]) => !added.has(name));
  return String(new URLSearchParams([...kept, ...added]));
}
