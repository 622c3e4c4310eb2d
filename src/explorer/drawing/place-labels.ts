import RBush, { type BBox } from 'rbush';
import { shortened, textWidth } from './text.ts';

export interface Dot {
  x: number;
  y: number;
  radius: number;
  label: string;
}

export interface PlacedLabel {
  /** Of its dot. */
  index: number;
  text: string;
  x: number;
  y: number;
}

export const LABEL_SIZE = 12.5;
const WIDEST = 170;
const GAP = 3;

function boxAround(x: number, y: number, width: number, height: number): BBox {
  return { minX: x - width / 2, maxX: x + width / 2, minY: y - height / 2, maxY: y + height / 2 };
}

/** Puts each label beside its dot, in the given order, and leaves out those that have no room until one zooms in. */
export function placeLabels(dots: readonly Dot[], order: readonly number[], span: [number, number]): PlacedLabel[] {
  const labels = new RBush<BBox>();
  const marks = new RBush<BBox>().load(dots.map(({ x, y, radius }) => boxAround(x, y, 1.7 * radius, 1.7 * radius)));
  return order.flatMap((index, rank) => {
    const { x, y, radius, label } = dots[index];
    const text = shortened(label, LABEL_SIZE, WIDEST);
    const [width, height] = [textWidth(text, LABEL_SIZE) + GAP, LABEL_SIZE + GAP];
    const [across, down] = [radius + width / 2 + GAP, radius + height / 2];
    const outwards = x < (span[0] + span[1]) / 2 ? -1 : 1;
    const inside = Math.min(Math.max(x, span[0] + width / 2), span[1] - width / 2);
    const free = [
      [x + outwards * across, y],
      [inside, y + down],
      [inside, y - down],
      [x - outwards * across, y],
    ]
      .map(([x, y]) => ({ x, y, box: boxAround(x, y, width, height) }))
      .filter(({ box }) => box.minX >= span[0] - 1 && box.maxX <= span[1] + 1 && !labels.collides(box));
    // In a crowd, the first few labels matter more than the dots that they cover.
    const place = free.find(({ box }) => !marks.collides(box)) ?? (rank < 30 ? free[0] : undefined);
    if (!place) return [];
    labels.insert(place.box);
    return { index, text, x: place.x, y: place.y };
  });
}
