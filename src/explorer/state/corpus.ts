import { type Context, createContext, use } from 'react';
import type { CorpusQuery } from '../api/types.generated.ts';
import { useAddress } from './address.ts';

export type CorpusFacts = NonNullable<CorpusQuery['corpus']>;

export const OpenCorpus: Context<CorpusFacts | null> = createContext<CorpusFacts | null>(null);

export function useCorpus(): CorpusFacts {
  const corpus = use(OpenCorpus);
  if (!corpus) throw new Error('No corpus is open.');
  return corpus;
}

export interface Scoped {
  corpus: string;
  scope?: { from?: string; to?: string };
}

/** The variables that every question starts with. */
export function useScope(): Scoped {
  const address = useAddress();
  const [from, to] = [address.text('since'), address.text('until')];
  return { corpus: useCorpus().name, scope: from || to ? { from, to } : undefined };
}
