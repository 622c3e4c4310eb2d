import type { LeasedWriter } from './leased-writer.ts';

export const ITEMS_AT_ONCE = 2000;
export const EDGES_AT_ONCE = 50_000;

/** Takes a hub's edges away in many transactions before the node goes. */
export async function deleteItems(writer: LeasedWriter, found: readonly { node: string }[]): Promise<void> {
  const items = found.map(({ node }) => node);
  await writer.drain('graph/detach-items', { items, limit: EDGES_AT_ONCE });
  await writer.run('graph/delete-items', { items });
}

export async function deleteAllItems(writer: LeasedWriter): Promise<void> {
  for (;;) {
    const found = await writer.run<{ node: string }>('graph/some-items', { limit: ITEMS_AT_ONCE });
    if (found.length === 0) return;
    await deleteItems(writer, found);
  }
}
