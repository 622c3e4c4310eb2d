import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Operation, Question } from './operation.ts';
import { request } from './request.ts';
import { tellApart } from './tell-apart.ts';

export type Answer<Data> = UseQueryResult<Data> & { question: Question };

export const answers: QueryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, where it answers even if the browser thinks it is offline.
    queries: { retry: false, staleTime: 60_000, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Asks, and keeps the last answer in view until the next one is there. A question that is dropped is cancelled. */
export function useAnswer<Data, Variables extends object>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  options: { enabled?: boolean; repeatWhile?(data: Data): boolean } = {},
): Answer<Data> {
  const result = useQuery({
    queryKey: [query, variables],
    queryFn: ({ signal }) => request(query, variables, signal).then(tellApart),
    placeholderData: keepPreviousData,
    enabled: options.enabled,
    refetchInterval: ({ state }) => (state.data && options.repeatWhile?.(state.data) ? 1000 : false),
    notifyOnChangeProps: ['data', 'error', 'isPlaceholderData'],
  });
  return { ...result, question: { query, variables } };
}
