import { useMemo, useSyncExternalStore } from 'react';

/** New values for parameters of the address. An empty one is removed. */
export type Changes = Record<string, string | number | readonly string[] | undefined>;

/** All that a view shows follows from the page's address, so a link restores it. */
export class Address {
  private readonly parameters: URLSearchParams;

  constructor(search: string) {
    this.parameters = new URLSearchParams(search);
  }

  text(name: string): string | undefined {
    return this.parameters.get(name) || undefined;
  }

  list(name: string): string[] {
    return [...new Set(this.parameters.getAll(name).filter(Boolean))];
  }

  number(name: string): number | undefined {
    const value = Number(this.text(name));
    return Number.isFinite(value) ? value : undefined;
  }

  /** A size or length: a whole number from 1 that fits the API's integers. */
  count(name: string): number | undefined {
    const value = Math.round(this.number(name) ?? 0);
    return value >= 1 && value < 2 ** 31 ? value : undefined;
  }

  /** One of the keys of `choices`, by default the first. */
  choice<Key extends string>(name: string, choices: Partial<Record<Key, unknown>>): Key {
    const value = this.text(name);
    return (value !== undefined && Object.hasOwn(choices, value) ? value : Object.keys(choices)[0]) as Key;
  }

  /** A link to this address with some changes. */
  with(changes: Changes): string {
    const changed = new URLSearchParams(this.parameters);
    for (const [name, value] of Object.entries(changes)) {
      changed.delete(name);
      for (const one of [value ?? []].flat()) if (one !== '') changed.append(name, String(one));
    }
    return `?${changed}`;
  }

  /** A link to another view of the same corpus and dates. */
  toView(view: string, changes: Changes = {}): string {
    const kept = { corpus: this.text('corpus'), view, since: this.text('since'), until: this.text('until') };
    return new Address('').with({ ...kept, ...changes });
  }
}

export function visit(link: string): void {
  if (link === location.search) return;
  history.pushState(null, '', link);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function change(changes: Changes): void {
  visit(new Address(location.search).with(changes));
}

function subscribe(notify: () => void): () => void {
  addEventListener('popstate', notify);
  return () => removeEventListener('popstate', notify);
}

export function useAddress(): Address {
  const search = useSyncExternalStore(subscribe, () => location.search);
  return useMemo(() => new Address(search), [search]);
}
