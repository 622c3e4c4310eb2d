import { createHash } from 'node:crypto';
import type { Company } from '../analysis/mining/company.ts';
import type { Ordered, RuleOrder } from '../analysis/mining/order.ts';
import { bytesOf } from '../analysis/recommend/model.ts';
import type { Attribute } from '../graph/attributes.ts';
import type { Mask } from '../graph/filter.ts';
import { levelsOf, relativesOf, rolledUp } from '../graph/lineage.ts';
import type { Held } from './memory.ts';
import type { TaskInput, TaskQuery, TaskResult } from './tasks.ts';
import type { View } from './view.ts';

const ORDERS = { mineItemsets: 'orderItemsets', mineRules: 'orderRules', mineSegments: 'orderSegments' } as const;
type MiningTask = keyof typeof ORDERS;

interface Kept<N extends MiningTask> extends Held {
  mined: TaskResult<N>;
  orders: Map<RuleOrder | undefined, Ordered>;
}

export interface MiningRequest<N extends MiningTask> {
  /** The arguments that decide what is mined. */
  search: unknown;
  query(): Omit<TaskQuery<N>, 'limits'>;
  orderBy?: RuleOrder;
  limit: number;
}

/** Once a client pages, this many times as much is put in order as it has asked for. */
const LOOKAHEAD = 8;

/** What was mined is kept, so that another page or order does not mine again. */
export async function mine<N extends MiningTask>(
  view: View,
  name: N,
  { search, query, orderBy, limit }: MiningRequest<N>,
): Promise<Ordered & { mined: TaskResult<N> }> {
  const { budget } = view;
  const key = view.keyFor([name, createHash('sha256').update(JSON.stringify(search)).digest('hex')]);
  let kept = view.memory.cached<Kept<N>>(key);
  if (!kept) {
    const mined = (await view.run<MiningTask>(name, {
      ...query(),
      limits: budget.limits,
    } as TaskQuery<N>)) as TaskResult<N>;
    kept = { key, mined, bytes: bytesOf(mined), orders: new Map() };
    view.memory.keep(kept);
  }
  budget.take('memoryBytes', kept.bytes, { subject: 'Holding these results', remedy: 'Ask for fewer at once' });

  let order = kept.orders.get(orderBy);
  if (!order || order.top.length < Math.min(limit, order.total)) {
    const ordering = { orderBy, limit: order ? LOOKAHEAD * limit : limit } as TaskQuery<'orderRules'>;
    order = (
      await budget.run({
        name: ORDERS[name] as 'orderRules',
        input: kept.mined as TaskInput<'orderRules'>,
        query: ordering,
      })
    ).value;
    kept.orders.set(orderBy, order);
  }
  return { ...order, mined: kept.mined };
}

export function companyIn(view: View, { ancestorRules = false, topDown = false }): Company | undefined {
  return view.budget.metered((meter) => {
    const relatives = ancestorRules && !topDown ? undefined : relativesOf(view.catalog, meter);
    return relatives && { relatives, levels: topDown ? levelsOf(view.catalog, meter) : undefined };
  });
}

/** Hides the items that a target's own values make: those of its type, and the groups above them. */
export function withholding(view: View, { name }: Attribute, allowed: Mask | undefined): Mask {
  const { catalog } = view;
  const [start, end] = catalog.typeRange(name);
  const mask = (allowed?.slice() ?? new Uint8Array(catalog.size).fill(1)).fill(0, start, end);
  for (const [item, lineage] of view.budget.metered((meter) => rolledUp(catalog, meter, { withAncestorsFrom: 1 })))
    if (item >= start && item < end) for (const group of lineage) mask[group] = 0;
  return mask;
}
