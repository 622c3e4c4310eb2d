/** Writes the sum of some of a matrix's rows. `sum` may be shorter than they are. */
export function sumRows(sum: Float32Array, cells: Float32Array, width: number, rows: ArrayLike<number>): void {
  const { length } = sum.fill(0);
  let k = 0;
  // Several rows a pass, so that `sum` is read and written less often.
  for (; k + 4 <= rows.length; k += 4) {
    const a = (rows[k] * width) | 0;
    const b = (rows[k + 1] * width) | 0;
    const c = (rows[k + 2] * width) | 0;
    const d = (rows[k + 3] * width) | 0;
    for (let i = 0; i < length; i++)
      sum[i] += cells[(a + i) | 0] + cells[(b + i) | 0] + (cells[(c + i) | 0] + cells[(d + i) | 0]);
  }
  for (; k < rows.length; k++) {
    const start = (rows[k] * width) | 0;
    for (let i = 0; i < length; i++) sum[i] += cells[(start + i) | 0];
  }
}
