import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from './product.ts';
import { SHOP } from './recommending.ts';

const INGEST = `mutation ($units: [UnitInput!]!) { ingest(corpus: "${SHOP}", units: $units) { id state version } }`;

export interface Placed {
  id: string;
  state: string;
  version: number;
}

/** Places the corpus's own orders again under new ids, so that their sizes are real. */
export async function orderPlacer(server: Server): Promise<(id: string, customer: string) => Promise<Placed>> {
  type Units = { corpus: { units: { nodes: { items: object[] }[] } } };
  const query = `{ corpus(name: "${SHOP}") { units(first: 3000) { nodes { items { type key } } } } }`;
  const { nodes } = (await server.ask<Units>(query)).corpus.units;
  let turn = 0;
  return async (id, customer) => {
    const { items } = nodes[turn++ % nodes.length];
    const units = [{ id, date: '2011-12-10', items, attributes: [{ name: 'customer', value: customer }] }];
    return (await server.ask<{ ingest: Placed }>(INGEST, { units })).ingest;
  };
}

/** Starts `work` at a steady rate whether or not earlier calls have ended, as customers do. */
export async function steadily<T>(
  perSecond: number,
  seconds: number,
  work: (turn: number) => Promise<T>,
): Promise<T[]> {
  const started = performance.now();
  const calls: Promise<T>[] = [];
  for (let turn = 0; turn < perSecond * seconds; turn++) {
    await sleep(started + (1000 * turn) / perSecond - performance.now());
    calls.push(work(turn));
  }
  return Promise.all(calls);
}
