import type { ItemFact } from './fact.ts';
import type { ItemId } from './item.ts';

/** An item as a whole, or at one of its places in a tree. */
interface Node {
  item: ItemId;
  below: Node[];
  /** For a whole: its places, which are also below it. */
  places?: Node[];
}

/** The depths count from 1 at the top. */
export interface Rollup {
  /** Deeper items give way to their ancestors at this depth. */
  level?: number;
  /** Ancestors from this depth down are added. */
  withAncestorsFrom?: number;
}

function addTo(lists: Map<ItemId, Set<ItemId>>, key: ItemId, value: ItemId): void {
  lists.set(key, (lists.get(key) ?? new Set<ItemId>()).add(value));
}

function reachedFrom(nodes: readonly Node[]): Set<Node> {
  const reached = new Set(nodes);
  for (const node of reached) for (const next of node.below) reached.add(next);
  return reached;
}

/**
 * Parents come from two sources: said outright, or implied by tree numbers. What lies under a tree number follows its
 * prefix, not its item: Eye is under both Face and Sense Organs, but Eyebrows only under the Eye that is under Face.
 */
export class Hierarchy {
  private readonly wholes = new Map<ItemId, Node>();
  private readonly parents = new Map<ItemId, Set<ItemId>>();
  private readonly children = new Map<ItemId, Set<ItemId>>();

  constructor(entries: readonly Pick<ItemFact, 'item' | 'parents' | 'places'>[]) {
    // Each type has a tree of its own.
    const placeKey = (item: ItemId, place: string): string => item.slice(0, item.indexOf(':') + 1) + place;
    const places = new Map<string, Node>();
    for (const { item, parents = [] } of entries) {
      for (const parent of parents) this.link(this.whole(parent), this.whole(item));
    }
    for (const { item, places: numbers = [] } of entries) {
      for (const number of numbers) places.set(placeKey(item, number), { item, below: [...this.whole(item).below] });
    }
    for (const [key, place] of places) {
      const whole = this.whole(place.item);
      whole.below.push(place);
      whole.places = [...(whole.places ?? []), place];
      let above: Node | undefined;
      for (let end = key.lastIndexOf('.'); end > 0 && !above; end = key.lastIndexOf('.', end - 1))
        above = places.get(key.slice(0, end));
      if (above) this.link(above, place);
    }
  }

  parentsOf(item: ItemId): ItemId[] {
    return [...(this.parents.get(item) ?? [])];
  }

  childrenOf(item: ItemId): ItemId[] {
    return [...(this.children.get(item) ?? [])];
  }

  /** The items and everything under them. */
  withDescendants(items: readonly ItemId[]): Set<ItemId> {
    const reached = reachedFrom(items.flatMap((item) => this.wholes.get(item) ?? []));
    return new Set([...items, ...Array.from(reached, ({ item }) => item)]);
  }

  /** The items at each depth, from the top. */
  *levels(): Generator<ItemId[]> {
    for (const nodes of this.nodesByDepth()) yield Array.from(nodes, ({ item }) => item);
  }

  /** What each item of the hierarchy becomes. Each of its paths from the top counts. `onLinks` hears of the work. */
  rollUp(
    { level = Infinity, withAncestorsFrom = Infinity }: Rollup,
    onLinks: (count: number) => void,
  ): Map<ItemId, Set<ItemId>> {
    const lists = new Map<ItemId, Set<ItemId>>();
    const handedDown = new Set<Node>();
    let depth = 0;
    for (const nodes of this.nodesByDepth()) {
      if (++depth > level) break;
      onLinks(nodes.size);
      for (const node of nodes) {
        addTo(lists, node.item, node.item);
        if ((depth < level && depth < withAncestorsFrom) || handedDown.has(node)) continue;
        handedDown.add(node);
        const reached = reachedFrom([node]);
        onLinks(reached.size);
        for (const { item } of reached) addTo(lists, item, node.item);
      }
    }
    return lists;
  }

  /** Items each of which is a parent of the next, the first coming again last. */
  findCycle(): ItemId[] | undefined {
    const finished = new Set<Node>();
    for (const root of this.wholes.values()) {
      // Depth first without recursion, since a file may chain any number of items.
      const path = [{ node: root, next: 0 }];
      const onPath = new Set([root]);
      while (path.length > 0) {
        const top = path[path.length - 1];
        const node: Node | undefined = finished.has(top.node) ? undefined : top.node.below[top.next++];
        if (!node) {
          finished.add(top.node);
          onPath.delete(top.node);
          path.pop();
        } else if (onPath.has(node)) {
          const items = path.slice(path.findIndex((step) => step.node === node)).map((step) => step.node.item);
          return [...new Set(items), node.item];
        } else {
          onPath.add(node);
          path.push({ node, next: 0 });
        }
      }
    }
    return undefined;
  }

  /** An item that has places stands only at those. */
  private *nodesByDepth(): Generator<Set<Node>> {
    const standing = (node: Node): Node[] => node.places ?? [node];
    const under = (nodes: Iterable<Node>): Set<Node> =>
      new Set([...nodes].flatMap(({ below }) => below.flatMap(standing)));
    const all = [...this.wholes.values()].flatMap(standing);
    const lower = under(all);
    for (let nodes = new Set(all.filter((node) => !lower.has(node))); nodes.size > 0; nodes = under(nodes)) yield nodes;
  }

  private whole(item: ItemId): Node {
    const node = this.wholes.get(item) ?? { item, below: [] };
    this.wholes.set(item, node);
    return node;
  }

  private link(parent: Node, child: Node): void {
    parent.below.push(child);
    addTo(this.parents, child.item, parent.item);
    addTo(this.children, parent.item, child.item);
  }
}
