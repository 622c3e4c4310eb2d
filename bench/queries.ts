import { deepStrictEqual } from 'node:assert/strict';
import type { Peer } from './cypher-peer.ts';
import { medianMs, ratioRow } from './measure.ts';
import type { Server } from './product.ts';

const SAMPLE_MS = 5000;

interface Scored {
  label: string;
  score: number;
}

/** Both sides work their answer out afresh each time, with warm caches of the data. */
async function compare<T>(
  work: string,
  goal: string,
  theirs: () => Promise<T>,
  ours: () => Promise<T>,
): Promise<string[]> {
  deepStrictEqual(await ours(), await theirs());
  const [theirMs, ourMs] = [await medianMs(theirs, SAMPLE_MS), await medianMs(ours, SAMPLE_MS)];
  return ratioRow(work, 'Cypher', theirMs, ourMs, goal);
}

export function compareDiscovery(server: Server, peer: Peer, corpus: string, from: string): Promise<string[]> {
  const query =
    'query ($corpus: String!, $from: ItemRef!) { corpus(name: $corpus) { discover(from: [$from]) { nodes { item { label } score } } } }';
  const rounded = ({ label, score }: Scored): string => `${label} ${score.toFixed(9)}`;
  type Data = { corpus: { discover: { nodes: { item: { label: string }; score: number }[] } } };
  return compare(
    `Open discovery from ${from}, best 20, ms`,
    '50x',
    async () => (await peer.run<Scored>('discover', { corpus, from })).map(rounded),
    async () =>
      (await server.ask<Data>(query, { corpus, from })).corpus.discover.nodes.map(({ item, score }) =>
        rounded({ ...item, score }),
      ),
  );
}

/** Chains of equal strength may come in another order, so the strengths are what is compared. */
export function compareChains(server: Server, peer: Peer, corpus: string, from: string, to: string): Promise<string[]> {
  const query =
    'query ($corpus: String!, $from: ItemRef!, $to: ItemRef!) { corpus(name: $corpus) { chains(from: $from, to: $to) { items { label } strength } } }';
  const strengths = (chains: { strength: number }[]): number[] => chains.map(({ strength }) => strength);
  return compare(
    `Best 10 chains of 3 links, ${from} to ${to}, ms`,
    '50x',
    async () => strengths(await peer.run('chains', { corpus, from, to })),
    async () =>
      strengths(
        (await server.ask<{ corpus: { chains: { strength: number }[] } }>(query, { corpus, from, to })).corpus.chains,
      ),
  );
}

export async function compareMatrix(server: Server, peer: Peer, corpus: string, seed: string): Promise<string[]> {
  const slice = await server.ask<{ corpus: { slice: { items: { key: string }[] } } }>(
    'query ($corpus: String!, $seed: ItemRef) { corpus(name: $corpus) { slice(seed: $seed, size: 100) { items { key } } } }',
    { corpus, seed },
  );
  const keys = slice.corpus.slice.items.map(({ key }) => key);
  const place = new Map(keys.map((key, position) => [key, position]));
  const query =
    'query ($corpus: String!, $keys: [ItemRef!]) { corpus(name: $corpus) { slice(items: $keys) { matrix } } }';
  const theirs = async (): Promise<number[][]> => {
    const cells = keys.map(() => keys.map(() => 0));
    for (const { key, count, others, counts } of await peer.run<{
      key: string;
      count: number;
      others: string[];
      counts: number[];
    }>('matrix', { corpus, keys })) {
      const row = place.get(key) as number;
      cells[row][row] = count;
      others.forEach((other, i) => {
        const column = place.get(other) as number;
        cells[row][column] = cells[column][row] = counts[i];
      });
    }
    return cells;
  };
  const ours = async (): Promise<number[][]> =>
    (await server.ask<{ corpus: { slice: { matrix: number[][] } } }>(query, { corpus, keys })).corpus.slice.matrix;
  return compare(`Matrix of 100 items around ${seed}, ms`, '10x', theirs, ours);
}
