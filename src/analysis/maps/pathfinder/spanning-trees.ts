import { range } from '../../../graph/sorted.ts';
import type { Distances } from '../distances.ts';
import type { Keep } from '../network.ts';
import { TIE } from '../proximities.ts';

/**
 * The union of all minimum spanning trees, in O(n²). Prim's algorithm adds the nodes in an order in which the
 * minimax distance between two of them is the longest link that was added after the first, up to the second.
 */
export function keepSpanningTrees(distances: Distances, keep: Keep): void {
  const { size } = distances;
  // Both are by place in that order. A node's reach is its shortest link to the tree.
  const order = range(0, size);
  const reach = new Float64Array(size).fill(Infinity);
  for (let added = 0; added < size; added++) {
    const node = order[added];
    const row = distances.row(node);
    for (let earlier = added - 1, minimax = reach[added]; earlier >= 0 && minimax < Infinity; earlier--) {
      if (row[order[earlier]] <= minimax * TIE && !keep(node, order[earlier])) return;
      if (reach[earlier] > minimax) minimax = reach[earlier];
    }

    let nearest = added + 1;
    for (let waiting = added + 1, least = Infinity; waiting < size; waiting++) {
      const direct = row[order[waiting]];
      if (direct < reach[waiting]) reach[waiting] = direct;
      if (reach[waiting] >= least) continue;
      least = reach[waiting];
      nearest = waiting;
    }
    if (nearest === size) return;
    [order[added + 1], order[nearest]] = [order[nearest], order[added + 1]];
    [reach[added + 1], reach[nearest]] = [reach[nearest], reach[added + 1]];
  }
}
