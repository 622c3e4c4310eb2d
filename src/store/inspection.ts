// What `throughline verify` reads. Nothing here is taken to be well-formed.
import type { ItemName } from '../corpus/item.ts';
import type { ChangedKey } from './store.ts';

/** A revision that a version shows. A damaged store may show several of one key. */
export interface StoredEntry extends ChangedKey {
  value?: unknown;
  /** Why it has no value, as the end of a sentence. */
  flaw?: string;
}

export const UNREADABLE = 'cannot be read';

export interface PublishedItem extends ItemName {
  node: string;
  label: unknown;
  count: unknown;
  /** How many CONTAINS edges lead to it, and how many CO_OCCURS edges leave it. */
  holders: number;
  edges: number;
}

export interface PublishedUnit {
  id: string;
  /** False for a revision that the published version has replaced or deleted. */
  isLive: boolean;
  /** The nodes that it contains. */
  members: string[];
}

export interface PublishedEdges {
  node: string;
  edges: [target: string, count: unknown][];
}

/** The published graph, node by node, while no publisher can change it. */
export interface GraphInspector {
  items(): AsyncIterable<PublishedItem[]>;
  units(): AsyncIterable<PublishedUnit[]>;
  edgesFrom(nodes: readonly string[]): Promise<PublishedEdges[]>;
}
