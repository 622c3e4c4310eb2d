export type Profile = 'PEARSON' | 'COSINE';

/** Rounding noise below this would otherwise pass for a very weak link, or for variation in a constant row. */
const NOISE = 1e-13;

/** Scales each row to length 1, for Pearson after centring it. A row with no direction becomes NaN. */
function normalize(profile: Profile, width: number, cells: Float64Array): void {
  for (let start = 0; start < cells.length; start += width) {
    const row = cells.subarray(start, start + width).map((value) => value || 0);
    const mean = profile === 'PEARSON' ? row.reduce((sum, value) => sum + value, 0) / width : 0;
    const length = Math.sqrt(row.reduce((sum, value) => sum + (value - mean) ** 2, 0));
    const scale = length > NOISE * Math.abs(mean) * width ? 1 / length : NaN;
    for (let i = 0; i < width; i++) cells[start + i] = (row[i] - mean) * scale;
  }
}

function similarity(a: Float64Array, aStart: number, b: Float64Array, bStart: number, width: number): number {
  let sum = 0;
  for (let i = 0; i < width; i++) sum += a[aStart + i] * b[bStart + i];
  if (Math.abs(sum) < NOISE) return 0;
  return Math.abs(sum) > 1 - NOISE ? Math.sign(sum) : sum;
}

/** Compares each of `rows` with each of `others`, or with each other. Both are overwritten; NaN counts as 0. */
export function compareProfiles(
  profile: Profile,
  width: number,
  rows: Float64Array,
  others?: Float64Array,
): Float64Array {
  if (width === 0) return rows;
  normalize(profile, width, rows);
  if (others) normalize(profile, width, others);
  const height = rows.length / width;
  const columns = (others ?? rows).length / width;
  const cells = new Float64Array(height * columns);
  for (let i = 0; i < height; i++) {
    for (let j = 0; j < columns; j++) {
      cells[i * columns + j] =
        !others && j < i ? cells[j * columns + i] : similarity(rows, i * width, others ?? rows, j * width, width);
    }
  }
  return cells;
}
