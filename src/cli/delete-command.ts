import { unknownName } from '../corpus/suggest.ts';
import { quote } from '../corpus/text.ts';
import type { Store } from '../store/store.ts';
import { print } from './terminal.ts';

export async function deleteCommand(store: Store, corpus: string): Promise<void> {
  const names = (await store.heads()).map((head) => head.corpus);
  if (!names.includes(corpus)) throw unknownName('corpus', corpus, names);
  await store.drop(corpus);
  print(`Deleted ${quote(corpus)} from ${store.description}.`);
}
