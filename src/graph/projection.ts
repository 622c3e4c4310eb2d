import { parseIsoDate, UNDATED } from '../corpus/date.ts';
import { IntList } from '../corpus/int-list.ts';
import type { ItemId } from '../corpus/item.ts';
import { Knowledge } from '../corpus/knowledge.ts';
import { Numbering } from '../corpus/numbering.ts';
import { compareText } from '../corpus/text.ts';
import type { Unit } from '../corpus/unit.ts';
import { Catalog } from './catalog.ts';
import { type Graph, graphBytes, graphOf } from './graph.ts';
import { range } from './sorted.ts';

/** A corpus in memory: the graph, and the names behind its ranks. */
export interface Projection {
  graph: Graph;
  catalog: Catalog;
  unitIds: readonly string[];
}

const BYTES_PER_UNIT_ID = 48;
// The key, and its share of the indexes that search builds.
const BYTES_PER_ITEM_NAME = 256;

/** Takes units in any order and ranks them, so that neither the store nor the order of files changes an answer. */
export class Projector {
  private readonly items = new Numbering(String);
  private readonly unitIds: string[] = [];
  private readonly dates = new IntList();
  private readonly offsets = new IntList();
  private readonly members = new IntList();

  /** For each item, the last unit that held it plus 1: two aliases in one unit count once. */
  private readonly lastHolders: number[] = [];

  constructor(private readonly knowledge: Knowledge = new Knowledge([])) {
    this.offsets.push(0);
  }

  /** What the projection of the units so far will take. */
  get bytes(): number {
    const [items, units] = [this.items.names.length, this.unitIds.length];
    return (
      BYTES_PER_ITEM_NAME * (items + this.knowledge.entries.size) +
      BYTES_PER_UNIT_ID * units +
      graphBytes(items, units, this.members.length)
    );
  }

  add(units: readonly Unit[]): void {
    for (const { id, date, members } of units) {
      this.unitIds.push(id);
      this.dates.push((date && parseIsoDate(date)) || UNDATED);
      if (this.knowledge.hasAliases) this.addAliased(members);
      else for (const item of members) this.members.push(this.items.numberOf(item));
      this.offsets.push(this.members.length);
    }
  }

  finish(): Projection {
    const { unitIds, knowledge } = this;
    // Groups are items too, though no unit holds them. The list grows as it is walked.
    for (const item of this.items.names)
      for (const parent of knowledge.hierarchy.parentsOf(item)) this.items.numberOf(parent);
    const dates = this.dates.view();
    const catalog = new Catalog(this.items.names, knowledge);
    const units = Array.from(range(0, dates.length)).sort(
      (a, b) => dates[a] - dates[b] || compareText(unitIds[a], unitIds[b]),
    );
    const ranks = new Uint32Array(catalog.size);
    for (let item = 0; item < ranks.length; item++) ranks[this.items.numberOf(catalog.id(item))] = item;

    const members = { offsets: this.offsets.view(), ids: this.members.view() };
    return {
      graph: graphOf({ members, dates }, Uint32Array.from(units), { count: ranks.length, ranks }),
      catalog,
      unitIds: units.map((unit) => unitIds[unit]),
    };
  }

  private addAliased(members: readonly ItemId[]): void {
    for (const member of members) {
      if (this.knowledge.isDropped(member)) continue;
      const item = this.items.numberOf(this.knowledge.canonical(member));
      if (this.lastHolders[item] !== this.unitIds.length) this.members.push(item);
      this.lastHolders[item] = this.unitIds.length;
    }
  }
}
