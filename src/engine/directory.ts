import type { ItemId } from '../corpus/item.ts';
import type { Projection } from '../graph/projection.ts';
import { matches } from '../graph/resolve-item.ts';

/** A snapshot's items by name, for a job that describes them. */
export class SnapshotDirectory {
  constructor(private readonly snapshot: Projection) {}

  /** Tags are left out: no file of items is about them. */
  typeSizes(): Map<string, number> {
    const { catalog, graph } = this.snapshot;
    const types = catalog.types.filter(
      (type) => !catalog.knowledge.entries.get(catalog.id(catalog.typeRange(type)[0]))?.tag,
    );
    return new Map(
      types.map((type) => [type, graph.counts.subarray(...catalog.typeRange(type)).filter(Boolean).length]),
    );
  }

  lookUp(name: string): { item: ItemId; isHeld: boolean }[] {
    const { catalog, graph } = this.snapshot;
    return matches(catalog, name).map((item) => ({ item: catalog.id(item), isHeld: graph.counts[item] > 0 }));
  }
}
