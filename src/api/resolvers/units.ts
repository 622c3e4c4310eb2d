import type { View } from '../../engine/view.ts';
import type { Context } from '../context.ts';
import type { UnitModel } from '../models.ts';
import { type Page, type PageArguments, Paging } from '../page.ts';
import type { Resolvers } from '../schema.generated.ts';
import { inView } from './corpus.ts';
import { itemsOf } from './items.ts';

export function unitPage(view: View, list: unknown, args: PageArguments, units: Uint32Array): Page<UnitModel> {
  return new Paging(view, list, args).ofAll(units, (unit) => ({ view, unit }));
}

/** A page of the units that hold all the items. */
export async function evidence(view: View, items: readonly number[], args: PageArguments): Promise<Page<UnitModel>> {
  return unitPage(view, items, args, await view.run('unitsHolding', { items }));
}

export async function findUnit(view: View, id: string, context: Context): Promise<number | undefined> {
  const stored = await context.loadUnit(view, id);
  return stored && view.findUnit(stored);
}

export const unitResolvers: Resolvers = {
  Corpus: {
    unit: inView(async (view, { id }, context) => {
      const unit = await findUnit(view, id, context);
      return unit === undefined ? null : { view, unit };
    }),
    units: inView((view, args) => evidence(view, view.resolveAll(args.having ?? []), args)),
  },
  Item: {
    units: ({ view, item }, args) => evidence(view, [item], args),
  },
  Unit: {
    id: ({ view, unit }) => view.unitId(unit),
    label: async ({ view, unit }, _, context) => (await context.loadUnit(view, view.unitId(unit)))?.label,
    url: async ({ view, unit }, _, context) => (await context.loadUnit(view, view.unitId(unit)))?.url,
    attribute: ({ view, unit }, { name }) => {
      const attribute = view.findAttribute(name);
      return attribute && view.unitValue(attribute, unit);
    },
    date: ({ view, unit }) => view.unitDate(unit),
    items: ({ view, unit }) => itemsOf(view, view.unitItems(unit)),
  },
};
