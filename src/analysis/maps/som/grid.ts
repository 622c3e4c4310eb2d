export type GridShape = 'RECTANGULAR' | 'HEXAGONAL';

export interface Grid {
  shape: GridShape;
  width: number;
  height: number;
}

export function rowSpacing({ shape }: Grid): number {
  return shape === 'HEXAGONAL' ? Math.sqrt(3) / 2 : 1;
}

/** Odd rows of hexagons lie half a cell to the right. */
function shiftOf({ shape }: Grid, y: number): number {
  return shape === 'HEXAGONAL' ? (y % 2) / 2 : 0;
}

/** Cells that share a side lie 1 apart. */
export function centreOf(grid: Grid, cell: number): [x: number, y: number] {
  const y = Math.floor(cell / grid.width);
  return [(cell % grid.width) + shiftOf(grid, y), y * rowSpacing(grid)];
}

/** The cells that share a side with it, or with `corners` also those that share only a corner. */
export function cellsBeside(grid: Grid, cell: number, corners = false): number[] {
  const { width, height } = grid;
  const [x, y] = [cell % width, Math.floor(cell / width)];
  const cells: number[] = [];
  for (let j = Math.max(0, y - 1); j <= Math.min(height - 1, y + 1); j++) {
    for (let i = Math.max(0, x - 1); i <= Math.min(width - 1, x + 1); i++) {
      const squared = (i + shiftOf(grid, j) - x - shiftOf(grid, y)) ** 2 + ((j - y) * rowSpacing(grid)) ** 2;
      if (squared > 0 && squared < (corners ? 2.5 : 1.5)) cells.push(j * width + i);
    }
  }
  return cells;
}
