import { range } from '../../../graph/sorted.ts';
import type { Random } from '../../random.ts';
import { classicalScaling } from '../layout/classical-scaling.ts';
import type { Points } from '../layout/points.ts';
import type { Grid } from './grid.ts';

/** The rows' first two principal components, nearly. */
export function principalPlane(size: number, gram: Float64Array): Points {
  return classicalScaling(size, (row) =>
    gram.slice(row * size, (row + 1) * size).map((product) => Math.max(0, 2 - 2 * product)),
  );
}

/** Deals the rows out evenly over the grid, in the order of a plane that is turned at random. */
export function startingCells({ x, y }: Points, { width, height }: Grid, random: Random): Uint32Array {
  const size = x.length;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  // A narrow grid has to follow the first component.
  const angle = Math.PI * (Math.floor(2 * random()) + ((random() - 0.5) * short) / long);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const order = range(0, size).sort((a, b) => (x[a] - x[b]) * cos + (y[a] - y[b]) * sin);
  const strips = Math.min(long, Math.ceil(Math.sqrt((size * long) / short)));
  const cells = new Uint32Array(size);
  for (let strip = 0; strip < strips; strip++) {
    const rows = order.subarray(Math.round((strip * size) / strips), Math.round(((strip + 1) * size) / strips));
    rows
      .sort((a, b) => (y[a] - y[b]) * cos - (x[a] - x[b]) * sin)
      .forEach((row, place) => {
        const along = Math.floor(((strip + 0.5) * long) / strips);
        const across = Math.floor(((place + 0.5) * short) / rows.length);
        cells[row] = width >= height ? across * width + along : along * width + across;
      });
  }
  return cells;
}
