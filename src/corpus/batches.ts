/** Cuts a sequence into lists whose entries' sizes add up to about `most`. */
export function* batches<T>(
  entries: Iterable<T>,
  most: number,
  sizeOf: (entry: T) => number = () => 1,
): Generator<T[]> {
  let batch: T[] = [];
  let size = 0;
  for (const entry of entries) {
    batch.push(entry);
    size += sizeOf(entry);
    if (size < most) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}
