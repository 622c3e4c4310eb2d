const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Reads a stored key or attribute that is a plain, finite decimal number. `Number` alone takes "", "0x1f" and more. */
export function parseNumber(text: string): number | undefined {
  const value = PLAIN_NUMBER.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}
