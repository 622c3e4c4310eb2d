import type { Operation } from './operation.ts';
import { accepted, unreachable } from './refusal.ts';
import { authorization } from './token.ts';

function post(body: object, signal?: AbortSignal): Promise<Response> {
  return fetch('graphql', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...authorization() },
    body: JSON.stringify(body),
    signal,
  });
}

export async function request<Data, Variables>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Data> {
  const response = await post({ query, variables }, signal).catch(() => Promise.reject(unreachable()));
  return accepted<{ data: Data }>(response.status, await response.json().catch(() => null)).data;
}
