import { useQueries } from '@tanstack/react-query';
import type { Named } from '../api/operation.ts';
import { request } from '../api/request.ts';
import { answers } from '../api/use-answer.ts';
import labelQuery from '../queries/label.graphql';
import { useCorpus } from './corpus.ts';

/** Spares a request for an item that has just been chosen. */
export function rememberLabel(corpus: string, { id, label }: Named): void {
  answers.setQueryData(['label', corpus, id], label);
}

/** The names to show for items in the address. Until one is known, its reference stands in. */
export function useLabels(items: readonly string[]): string[] {
  const corpus = useCorpus().name;
  const results = useQueries({
    queries: items.map((item) => ({
      queryKey: ['label', corpus, item],
      queryFn: async () => (await request(labelQuery, { corpus, item })).corpus?.item?.label ?? item,
    })),
  });
  return results.map(({ data }, i) => data ?? items[i]);
}
