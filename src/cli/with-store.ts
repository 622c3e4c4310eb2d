import { DEFAULT_LIMITS } from '../corpus/limits.ts';
import { quote } from '../corpus/text.ts';
import type { Store } from '../store/store.ts';
import type { StoreOptions } from '../store/versioned-store.ts';
import { readSettings, type Settings, unknownSettings } from './settings.ts';
import { note } from './terminal.ts';

/** The one place that picks the store. Only its own driver is loaded. */
export async function openStore(
  { neo4j, dataFolder, limits = DEFAULT_LIMITS }: Pick<Settings, 'neo4j' | 'dataFolder'> & Partial<Settings>,
  given?: StoreOptions,
): Promise<Store> {
  // A replaced version must outlast the requests that read it.
  const options = { keepMs: 2000 * limits.seconds, ...given };
  if (neo4j) return (await import('../store/neo4j/neo4j-store.ts')).openNeo4jStore(neo4j, options);
  return (await import('../store/embedded/open.ts')).openEmbeddedStore(dataFolder, options);
}

export async function withStore(work: (store: Store, settings: Settings) => Promise<void>): Promise<void> {
  for (const warning of unknownSettings(process.env)) note(`Warning: ${warning}`);
  const settings = readSettings(process.env);
  const store = await openStore(settings, {
    onWait: (corpus) => note(`Waiting for another job on ${quote(corpus)} to end...`),
  });
  try {
    await work(store, settings);
  } finally {
    await store.close();
  }
}
