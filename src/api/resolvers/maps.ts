import { checkLimit } from '../../corpus/limits.ts';
import { givenProximities } from '../../engine/results.ts';
import { sliceItems } from '../../engine/slice.ts';
import { matrixBytes } from '../matrices.ts';
import type { Resolvers } from '../schema.generated.ts';
import { inView } from './corpus.ts';
import { itemsOf } from './items.ts';
import { pairOf } from './pairs.ts';

export const mapResolvers: Resolvers = {
  Query: {
    proximities: (_, { labels, values, kind }, { session: { budget } }) => {
      checkLimit(budget.limits, 'sliceItems', {
        subject: 'This matrix',
        need: labels.length,
        remedy: 'Send fewer `labels`',
      });
      const input = givenProximities(labels, values, kind);
      return { labels, pathfinder: async (query) => (await budget.run({ name: 'pathfinder', input, query })).value };
    },
  },
  Corpus: {
    slice: inView(async (view, args) => ({ view, items: await sliceItems(view, args) })),
  },
  Slice: {
    items: ({ view, items }) => itemsOf(view, items),
    matrix: async ({ view, items }, args, { matrices }, { path }) => {
      const columns = args.columns?.map((ref) => view.resolve(ref));
      const width = (columns ?? items).length;
      const tooLarge = { subject: 'This matrix', remedy: 'Lower `size`' };
      view.budget.take('cells', items.length * width, tooLarge);
      const cells = await view.run('matrix', {
        items,
        columns,
        measure: args.measure,
        profile: args.profile ?? undefined,
      });
      view.budget.take('replyBytes', matrixBytes(cells), tooLarge);
      return matrices.reserve(path, { cells, height: items.length, width });
    },
    map: (slice, { measure, profile }) => ({
      slice,
      labels: slice.items.map((item) => slice.view.catalog.label(item)),
      pathfinder: (query) =>
        slice.view.run('sliceNetwork', { ...query, items: slice.items, measure, profile: profile ?? undefined }),
    }),
  },
  Proximities: {
    pathfinder: async (proximities, { toDistance }, { session }) => {
      const { limits } = session.budget;
      const network = await proximities.pathfinder({ toDistance, maxLinks: limits.links });
      checkLimit(limits, 'links', {
        subject: 'This network',
        need: network.linkCount,
        remedy: 'Map fewer items, use a measure with fewer ties',
      });
      return { ...network, proximities };
    },
  },
  Network: {
    nodes: ({ proximities: { labels, slice }, degrees }) =>
      labels.map((label, index) => ({
        index,
        label,
        degree: degrees[index],
        item: slice && { view: slice.view, item: slice.items[index] },
      })),
    links: ({ proximities: { slice }, links }) => links.map((link) => ({ ...link, slice })),
  },
  Link: {
    pair: ({ slice, source, target }) => slice && pairOf(slice.view, slice.items[source], slice.items[target]),
  },
};
