// The product of two single-precision matrices.

export interface Product {
  /** Rows of `depth` cells each. */
  left: Float32Array;
  right: Float32Array;
  depth: number;
  /** Cells above the diagonal are then left undefined. */
  lowerOnly?: boolean;
}

/** Adds to each cell of `into` the dot product of a row of `left` with a row of `right`. */
export function addProducts(into: Float32Array, { left, right, depth, lowerOnly }: Product): void {
  const width = right.length / depth;
  for (let i = 0; i < left.length / depth; i++) {
    for (let j = 0; j < (lowerOnly ? i + 1 : width); j++) {
      let sum = 0;
      for (let k = 0; k < depth; k++) sum += left[i * depth + k] * right[j * depth + k];
      into[i * width + j] += sum;
    }
  }
}
