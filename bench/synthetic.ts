import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { partitionPoint } from '../src/graph/sorted.ts';

const ITEMS = 30_000;
const TOPICS = 2000;
const ITEMS_PER_TOPIC = 60;

/** Draws rank k with a chance in proportion to 1 / (k + 1). */
function zipf(size: number, random: () => number): () => number {
  const bounds = new Float64Array(size);
  for (let rank = 0; rank < size; rank++) bounds[rank] = (bounds[rank - 1] ?? 0) + 1 / (rank + 1);
  return () => {
    const drawn = random() * bounds[size - 1];
    return partitionPoint(0, size - 1, (rank) => bounds[rank] < drawn);
  };
}

/** Shaped like MEDLINE: about 12 of 30,000 items a unit, half from a Zipf background and half from one of 2,000 topics. */
function* lines(units: number): Generator<string> {
  const generator = xoroshiro128plus(1);
  const random = (): number => uniformFloat64(generator);
  const below = (limit: number): number => Math.floor(random() * limit);
  const [background, inTopic] = [zipf(ITEMS, random), zipf(ITEMS_PER_TOPIC, random)];
  const topics = Array.from({ length: TOPICS }, () => Array.from({ length: ITEMS_PER_TOPIC }, () => below(ITEMS)));

  let text = 'id|year|title|term\n';
  for (let unit = 0; unit < units; unit++) {
    const topic = topics[below(TOPICS)];
    const items = new Set<number>();
    for (const size = 6 + below(13); items.size < size; )
      items.add(items.size % 2 === 0 ? background() : topic[inTopic()]);
    text += `${unit + 1}|${1970 + below(50)}|Synthetic paper number ${unit + 1}, with a title of about the usual length|`;
    text += `${Array.from(items, (item) => `Term ${item}`).join(';')}\n`;
    if (text.length < 2 ** 20) continue;
    yield text;
    text = '';
  }
  yield text;
}

export function writeSynthetic(path: string, units: number): Promise<void> {
  return pipeline(lines(units), createWriteStream(path));
}
