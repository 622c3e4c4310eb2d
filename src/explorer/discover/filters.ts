import type { ItemFilter } from '../api/types.generated.ts';
import type { Address, Changes } from '../state/address.ts';

/** The items that are not hidden and, if `categories` has any, are in one of them. */
export function allowed(address: Address, categories: string[] = []): ItemFilter | undefined {
  const except = address.list('hide');
  if (except.length + categories.length === 0) return undefined;
  return { except, categories: categories.length > 0 ? categories : undefined };
}

export function hiding(address: Address, item: string): Changes {
  const open = address.text('open');
  return { hide: [...address.list('hide'), item], open: open === item ? undefined : open, select: undefined };
}

export const FIRST_RESULTS = 30;
