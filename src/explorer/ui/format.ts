const WHOLE = new Intl.NumberFormat('en');
const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const UNDEFINED = '–';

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

export function labelsOf(items: readonly { label: string }[], separator = ', '): string {
  return items.map(({ label }) => label).join(separator);
}
