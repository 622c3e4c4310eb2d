import RBush, { type BBox } from 'rbush';
import { shortened, textWidth } from './text.ts';

export interface Dot {
  x: number;
  y: number;
  radius: number;
  label: string;
}

export interface Scene {
  dots: readonly Dot[];
  links: readonly { source: number; target: number }[];
  /** The dots' indexes, with the most important first. */
  order: readonly number[];
  /** No label may reach beyond these, left and right. */
  span: [number, number];
  /** Labels go to the right of their dots if they can, and not away from the middle. */
  toRight: boolean;
}

export interface PlacedLabel {
  /** Of its dot. */
  index: number;
  text: string;
  x: number;
  y: number;
}

const [SIZE, WIDEST, GAP] = [12.5, 170, 3];
/** In a crowd, this many labels matter more than the dots that they cover. */
const INSISTENT = 30;
/** Among more links than this, no label can keep clear of them. */
const AVOIDED_LINKS = 200;

function boxAround(x: number, y: number, width: number, height: number): BBox {
  return { minX: x - width / 2, maxX: x + width / 2, minY: y - height / 2, maxY: y + height / 2 };
}

/** Points along the first stretch of a link, where it could cross its own dot's label. */
function trail(from: Dot, to: Dot): BBox[] {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return Array.from({ length: Math.ceil(Math.min(length / 2, WIDEST) / 8) }, (_, step) => {
    const share = (8 * (step + 1)) / length;
    return boxAround(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), 1, 1);
  });
}

/** Puts each label beside its dot, and leaves out those that have no room until one zooms in. */
export function placeLabels({ dots, links, order, span: [left, right], toRight }: Scene): PlacedLabel[] {
  const labels = new RBush<BBox>();
  const marks = new RBush<BBox>().load(dots.map(({ x, y, radius }) => boxAround(x, y, 1.4 * radius, 1.4 * radius)));
  const lines = new RBush<BBox>().load(
    (links.length > AVOIDED_LINKS ? [] : links).flatMap(({ source, target }) => [
      ...trail(dots[source], dots[target]),
      ...trail(dots[target], dots[source]),
    ]),
  );
  return order.flatMap((index, rank) => {
    const { x, y, radius, label } = dots[index];
    const text = shortened(label, SIZE, WIDEST);
    const [width, height] = [textWidth(text, SIZE) + GAP, SIZE + GAP];
    const across = (toRight || x > (left + right) / 2 ? 1 : -1) * (radius + width / 2 + GAP);
    const down = radius + height / 2;
    const inside = Math.min(Math.max(x, left + width / 2), right - width / 2);
    const corners = [1, -1].flatMap((side) => [1, -1].map((up) => [x + 0.9 * side * across, y + 0.8 * up * down]));
    const free = [[x + across, y], [inside, y + down], [inside, y - down], [x - across, y], ...corners]
      .map(([x, y]) => ({ x, y, box: boxAround(x, y, width, height) }))
      .filter(({ box }) => box.minX >= left - 1 && box.maxX <= right + 1 && !labels.collides(box));
    const clear = free.filter(({ box }) => !marks.collides(box));
    const place = clear.find(({ box }) => !lines.collides(box)) ?? clear[0] ?? (rank < INSISTENT ? free[0] : undefined);
    if (!place) return [];
    labels.insert(place.box);
    return { index, text, x: place.x, y: place.y };
  });
}
