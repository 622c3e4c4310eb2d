import { badInput } from '../../corpus/errors.ts';
import type { BridgeModel, UnitModel } from '../models.ts';
import { type Page, type PageArguments, Paging, withoutPaging } from '../page.ts';
import type { Resolvers } from '../schema.generated.ts';
import { inView } from './corpus.ts';
import { itemsOf } from './items.ts';
import { pairOf } from './pairs.ts';
import { unitPage } from './units.ts';

function evidenceIn(
  side: keyof BridgeModel['literatures'],
): (bridge: BridgeModel, args: PageArguments) => Promise<Page<UnitModel>> {
  return async ({ view, item, literatures, search }, args) =>
    unitPage(
      view,
      [side, item, search],
      args,
      await view.run('unitsHolding', { items: [item], within: literatures[side] }),
    );
}

export const discoveryResolvers: Resolvers = {
  Corpus: {
    discover: inView(async (view, args) => {
      const { measure, minLinkCount, ranking, maxDirect } = args;
      if (args.links !== 2) throw badInput(`\`links\` must be 2, not ${args.links}.`);
      const paging = new Paging(view, 'discover', args);
      const rules = { from: view.resolveAll(args.from), via: view.mask(args.via), measure, minLinkCount };
      const found = await view.run('discover', {
        ...rules,
        to: view.mask(args.to),
        ranking,
        maxDirect,
        limit: paging.limit,
      });
      return paging.of(found, (discovery) => ({
        ...discovery,
        view,
        strongestChains: (limit: number) =>
          view.run('discoveryChains', { ...rules, firstLeg: found.firstLeg, target: discovery.item, limit }),
      }));
    }),
    bridges: inView(async (view, args) => {
      const { measure, minLinkCount } = args;
      const paging = new Paging(view, 'bridges', args);
      const ends = { from: view.resolveAll(args.from), to: view.resolveAll(args.to) };
      const found = await view.run('bridges', {
        ...ends,
        via: view.mask(args.via),
        measure,
        minLinkCount,
        limit: paging.limit,
      });
      const page = paging.of(found, (bridge) => ({ ...bridge, view, literatures: found, search: withoutPaging(args) }));
      return { ...page, directCount: found.directCount };
    }),
  },
  Discovery: {
    item: ({ view, item }) => ({ view, item }),
    chains: async ({ view, strongestChains }, { first }) =>
      (await strongestChains(first)).map((chain) => ({ ...chain, view })),
  },
  Bridge: {
    item: ({ view, item }) => ({ view, item }),
    fromUnits: evidenceIn('fromUnits'),
    toUnits: evidenceIn('toUnits'),
  },
  Chain: {
    items: ({ view, items }) => itemsOf(view, items),
    links: ({ view, items }) => items.slice(1).map((item, i) => pairOf(view, items[i], item)),
  },
};
