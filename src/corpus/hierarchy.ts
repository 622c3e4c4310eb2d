import type { ItemFact } from './fact.ts';
import type { ItemId } from './item.ts';

/** An item as a whole, or at one of its places in a tree. */
interface Node {
  item: ItemId;
  below: Node[];
}

function addTo(lists: Map<ItemId, Set<ItemId>>, key: ItemId, value: ItemId): void {
  lists.set(key, (lists.get(key) ?? new Set<ItemId>()).add(value));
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
      this.whole(place.item).below.push(place);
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
    const reached = new Set(items.flatMap((item) => this.wholes.get(item) ?? []));
    for (const node of reached) for (const next of node.below) reached.add(next);
    return new Set([...items, ...Array.from(reached, ({ item }) => item)]);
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
