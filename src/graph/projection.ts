import { parseIsoDate, UNDATED } from '../corpus/date.ts';
import { IntList } from '../corpus/int-list.ts';
import { itemId } from '../corpus/item.ts';
import { Knowledge } from '../corpus/knowledge.ts';
import { compareText } from '../corpus/text.ts';
import type { Unit } from '../corpus/unit.ts';
import type { Valued } from './attributes.ts';
import { Memberships } from './memberships.ts';
import { range } from './sorted.ts';

/** A corpus in memory: the graph, and the names behind its ranks. */
export interface Projection extends Valued {
  unitIds: readonly string[];
  /** Missing where no unit has any. */
  attributes?: Valued;
}

const BYTES_PER_UNIT_ID = 48;

/** Takes units in any order and ranks them, so that neither the store nor the order of files changes an answer. */
export class Projector {
  private readonly unitIds: string[] = [];
  private readonly dates = new IntList();
  private readonly items: Memberships;
  private attributes?: Memberships;

  constructor(knowledge: Knowledge = new Knowledge([])) {
    this.items = new Memberships(knowledge);
  }

  /** What the projection of the units so far will take. */
  get bytes(): number {
    return BYTES_PER_UNIT_ID * this.unitIds.length + this.items.bytes + (this.attributes?.bytes ?? 0);
  }

  add(units: readonly Unit[]): void {
    for (const { id, date, members, weights, attributes } of units) {
      if (attributes) this.attributes ??= new Memberships(new Knowledge([]), this.unitIds.length);
      this.attributes?.add(Object.entries(attributes ?? {}).map(([type, key]) => itemId({ type, key })));
      this.items.add(members, weights);
      this.unitIds.push(id);
      this.dates.push((date && parseIsoDate(date)) || UNDATED);
    }
  }

  finish(): Projection {
    const { unitIds } = this;
    const dates = this.dates.view();
    const units = Array.from(range(0, dates.length)).sort(
      (a, b) => dates[a] - dates[b] || compareText(unitIds[a], unitIds[b]),
    );
    const order = Uint32Array.from(units);
    return {
      ...this.items.finish(dates, order),
      attributes: this.attributes?.finish(dates, order),
      unitIds: units.map((unit) => unitIds[unit]),
    };
  }
}
