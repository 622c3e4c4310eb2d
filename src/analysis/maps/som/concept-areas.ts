// Lin, Soergel and Marchionini, "A self-organizing semantic map for information retrieval", 1991.
import { cellsBeside, type Grid } from './grid.ts';

export interface ConceptArea {
  /** The row that it is named after. */
  index: number;
  /** Ascending. */
  cells: number[];
}

function largestComponent(vector: Float64Array): number {
  let largest = 0;
  for (let i = 1; i < vector.length; i++) if (vector[i] > vector[largest]) largest = i;
  return largest;
}

/** Cells that share a side and whose largest component is the same, the largest area first. */
export function conceptAreas(grid: Grid, vectors: readonly Float64Array[]): ConceptArea[] {
  const names = vectors.map(largestComponent);
  const isTaken = new Uint8Array(names.length);
  const areas: ConceptArea[] = [];
  names.forEach((index, start) => {
    if (isTaken[start]) return;
    const cells = new Set([start]);
    for (const cell of cells) {
      isTaken[cell] = 1;
      for (const other of cellsBeside(grid, cell)) if (names[other] === index) cells.add(other);
    }
    areas.push({ index, cells: [...cells].sort((a, b) => a - b) });
  });
  return areas.sort((a, b) => b.cells.length - a.cells.length);
}
