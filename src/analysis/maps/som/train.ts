// Kohonen's batch map. Each cell's vector is a mean of rows, so training needs only the rows' dot products with each
// other, and no epoch compares vectors.
import type { Meter } from '../../../graph/meter.ts';
import { PRODUCTS_PER_STEP } from '../../linear.ts';
import type { Random } from '../../random.ts';
import { cellsBeside, type Grid } from './grid.ts';
import { Neighbourhood } from './neighbourhood.ts';

/** Where the rows lie among the cells that a neighbourhood makes. Distances are squared. */
export interface Fit {
  neighbourhood: Neighbourhood;
  cells: Uint32Array;
  nearest: Float64Array;
  /** The rows whose second nearest cell does not touch their own. */
  torn: number;
}

export const EPOCHS = 24;
/** The neighbourhood's last standard deviation, in cells. Narrower fits the rows better but tears the map. */
const NARROWEST = 0.65;
/** Squared distances this close are a tie, so that identical rows share a cell. */
const NOISE = 1e-11;

export class Trainer {
  private readonly room: Float64Array[] = [];

  /** `gram` holds the dot products of `size` rows of length 1. */
  constructor(
    private readonly size: number,
    private readonly gram: Float64Array,
    private readonly grid: Grid,
    private readonly meter: Meter,
  ) {}

  train(random: Random): Fit {
    const { size, grid } = this;
    const cellCount = grid.width * grid.height;
    // With cells to spare the neighbourhood stays wider, so that it fills the gaps between rows.
    const spacing = Math.max(1, cellCount / size / Math.min(grid.width, grid.height), Math.sqrt(cellCount / size));
    const last = Math.max(NARROWEST, 0.4 * spacing);
    const first = Math.max(last, Math.max(grid.width, grid.height) / 4);
    let cells: Uint32Array = new Uint32Array(size).map(() => cellCount * random());
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      const sigma = first * (last / first) ** Math.min(1, epoch / (EPOCHS - 2));
      cells = this.place(new Neighbourhood(grid, sigma, cells)).cells;
    }
    const near = new Neighbourhood(grid, last, cells);
    const neighbourhood = near.totals.includes(0) ? new Neighbourhood(grid, last, cells, Infinity) : near;
    return this.judge(neighbourhood);
  }

  private place(neighbourhood: Neighbourhood): Pick<Fit, 'cells' | 'nearest'> & { distances: Float64Array } {
    const { size, meter } = this;
    const { totals, terms } = neighbourhood;
    meter.spend(size * (terms / PRODUCTS_PER_STEP + 2 * totals.length) + 10 * terms);
    const distances = neighbourhood.weightedSums(this.gram, size, this.room);
    const cells = new Uint32Array(size);
    const nearest = new Float64Array(size).fill(Infinity);
    for (let cell = 0; cell < totals.length; cell++) {
      if (totals[cell] === 0) continue;
      // |x - w|² = 1 + w·w - 2 x·w, and w·w is the same mean of the x·w.
      const line = distances.subarray(cell * size, (cell + 1) * size);
      const base = 1 + neighbourhood.weightedSum(cell, line) / totals[cell] ** 2;
      const factor = 2 / totals[cell];
      for (let row = 0; row < size; row++) {
        const distance = base - factor * line[row];
        line[row] = distance;
        if (distance >= nearest[row] - NOISE) continue;
        nearest[row] = distance;
        cells[row] = cell;
      }
    }
    return { cells, nearest, distances };
  }

  private judge(neighbourhood: Neighbourhood): Fit {
    const { size, grid } = this;
    const { cells, nearest, distances } = this.place(neighbourhood);
    const second = new Float64Array(size).fill(Infinity);
    for (let cell = 0; cell < neighbourhood.totals.length; cell++) {
      for (let row = 0; row < size; row++)
        if (cell !== cells[row]) second[row] = Math.min(second[row], distances[cell * size + row]);
    }
    const isTorn = (own: number, row: number): boolean =>
      second[row] < Infinity &&
      cellsBeside(grid, own, true).every((cell) => distances[cell * size + row] > second[row] + NOISE);
    return { neighbourhood, cells, nearest, torn: cells.filter(isTorn).length };
  }
}
