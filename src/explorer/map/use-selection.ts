import { useAddress } from '../state/address.ts';
import type { MapItem } from './settings.ts';

/** The ids of the selected item, or of a link's two. An address that was typed may give their labels instead. */
export function useSelection(items: readonly MapItem[]): string[] {
  return useAddress()
    .list('select')
    .map((ref) => (items.find(({ id }) => id === ref) ?? items.find(({ label }) => label === ref))?.id ?? ref);
}
