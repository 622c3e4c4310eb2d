const KEY = 'throughline-token';

/** The token lasts as long as the tab, and is never part of an address. */
export function keepToken(token: string): void {
  sessionStorage.setItem(KEY, token);
}

export function authorization(): Record<string, string> {
  const token = sessionStorage.getItem(KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

export function hasToken(): boolean {
  return sessionStorage.getItem(KEY) !== null;
}
