import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, throughline } from '../scripts/command.ts';
import { figure, median, percentile, timed } from './measure.ts';
import { orderPlacer, steadily } from './orders.ts';
import { serve } from './product.ts';
import { RECOMMEND, SHOP, warmBaskets } from './recommending.ts';

const SECONDS = 30;
const ORDERS_A_SECOND = 50;
const REQUESTS_A_SECOND = 100;

export const LIVE_HEADER = [
  'Store',
  'Order visible, median',
  '99th percentile',
  'Orders a commit',
  '`recommend` idle, 99th percentile',
  'During orders',
  'Ratio',
  'Edges up to date after',
];

async function published(env: Environment): Promise<void> {
  for (;;) {
    const corpora: { name: string; version: number; publishedVersion?: number }[] = JSON.parse(
      (await throughline(['list', '--json'], env).ended).stdout,
    );
    if (corpora.every(({ name, version, publishedVersion = version }) => name !== SHOP || publishedVersion === version))
      return;
    await sleep(500);
  }
}

/** A row of milliseconds for a store that holds the shop. */
export async function liveOrders(title: string, env: Environment): Promise<string[]> {
  const server = await serve(env);
  const { baskets } = await warmBaskets(server);
  const place = await orderPlacer(server);
  const recommending = (seconds: number): Promise<number[]> =>
    steadily(REQUESTS_A_SECOND, seconds, async (turn) => {
      const { ms } = await timed(() => server.ask(RECOMMEND, { items: baskets[turn % baskets.length] }));
      return ms;
    });
  await recommending(5);
  const idle = percentile(await recommending(SECONDS), 0.99);

  const [times, orders] = await Promise.all([
    recommending(SECONDS),
    steadily(ORDERS_A_SECOND, SECONDS, (turn) => timed(() => place(`live-${turn}`, `${turn % 100}`))),
  ]);
  if (orders.some(({ value }) => value.state !== 'DONE')) throw new Error('An order was not done.');
  const lag = env.NEO4J_URI ? figure((await timed(() => published(env))).ms) : '';
  await server.stop();
  const visible = orders.map(({ ms }) => ms);
  const commits = new Set(orders.map(({ value }) => value.version)).size;
  const busy = percentile(times, 0.99);
  const figures = [median(visible), percentile(visible, 0.99), orders.length / commits, idle, busy].map(figure);
  return [title, ...figures, `${(busy / idle).toFixed(1)}x`, lag];
}
