import type { Link } from '../analysis/maps/network.ts';

/** A row of the matrix, as it is shown. */
export interface Subject {
  label: string;
  /** The item's number of units. A matrix that the caller brought has none. */
  count?: number;
}

export interface DrawnNode extends Subject {
  x: number;
  y: number;
  cluster: number;
  degree: number;
}

export interface DrawnNetwork {
  directed: boolean;
  nodes: readonly DrawnNode[];
  links: readonly Link[];
  /** What a link's weight is, for a legend. */
  weightName: string;
}
