import { itemsAt } from '../../engine/results.ts';
import { Paging } from '../page.ts';
import type { Resolvers } from '../schema.generated.ts';
import { inView } from './corpus.ts';

export const distanceResolvers: Resolvers = {
  Corpus: {
    distance: inView((view, { from, to, via, minLinkCount }) => {
      const query = { from: view.resolve(from), to: view.resolve(to), via: view.mask(via), minLinkCount };
      return {
        view,
        linkCount: () => view.run('distance', query),
        shortestChains: (limit: number) => view.run('shortestChains', { ...query, limit }),
      };
    }),
    separation: inView(async (view, args) => {
      const query = { from: view.resolve(args.from), via: view.mask(args.via), minLinkCount: args.minLinkCount };
      const visible = args.via?.stopItems ? undefined : view.mask(null);
      return { ...(await view.run('separation', { ...query, visible })), view, search: args };
    }),
  },
  Distance: {
    length: ({ linkCount }) => linkCount(),
    chainCount: async ({ shortestChains }) => (await shortestChains(0)).total,
    chains: async ({ view, shortestChains }, { first }) =>
      (await shortestChains(first)).top.map((chain) => ({ ...chain, view })),
  },
  Separation: {
    at: (separation, args) => {
      const { view, search } = separation;
      return new Paging(view, ['at', search], args).ofAll(itemsAt(separation, args.distance), (item) => ({
        view,
        item,
      }));
    },
  },
};
