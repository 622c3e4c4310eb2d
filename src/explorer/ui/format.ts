const WHOLE = new Intl.NumberFormat('en');
const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const UNDEFINED = '–';
const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\u200F\u202B\u202E\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

type Value = number | null | undefined;

export function figure(value: Value): string {
  if (value == null) return UNDEFINED;
  if (Number.isInteger(value) || Math.abs(value) >= 1000) return WHOLE.format(Math.round(value));
  return Math.abs(value) < 1e-4 ? value.toExponential(1) : ROUNDED.format(value);
}

export function percent(share: Value): string {
  return share == null ? UNDEFINED : `${ROUNDED.format(100 * share)}%`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** Two right-to-left names would swap places around an arrow or a number, and a rule would read backwards. */
export function isolated(label: string): string {
  return RIGHT_TO_LEFT.test(label) ? `\u2068${label}\u2069` : label;
}

export function labelsOf(items: readonly { label: string }[], separator = ', '): string {
  return items.map(({ label }) => isolated(label)).join(separator);
}
