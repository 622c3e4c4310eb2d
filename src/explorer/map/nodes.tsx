import { type ReactNode, useMemo } from 'react';
import { placeLabels } from '../drawing/place-labels.ts';
import { clickable } from '../drawing/pressable.ts';
import type { Frame } from '../drawing/viewport.tsx';
import { change, useAddress } from '../state/address.ts';
import { counted } from '../ui/format.ts';
import type { MapItem } from './settings.ts';

interface Props extends Frame {
  items: readonly MapItem[];
  points: readonly { x: number; y: number; cluster?: number }[];
  largestRadius?: number;
}

const CLUSTER_COLOURS = 8;

/** A dot for each item, with an area that shows its count, and as many labels as have room. */
export function Nodes({ items, points, scale, span: [left, right], largestRadius = 20 }: Props): ReactNode {
  const address = useAddress();
  const selected = address.list('select');
  const seeded = address.text('from') !== undefined;
  const { dots, labels } = useMemo(() => {
    const counts = items.map(({ count }) => count ?? 1);
    const most = Math.max(1, ...counts);
    const largest = Math.min(largestRadius, Math.max(6, (right - left) / (9 * Math.sqrt(items.length))));
    const dots = items.map(({ label }, i) => ({
      label,
      x: points[i].x * scale,
      y: points[i].y * scale,
      radius: Math.max(2.5, largest * Math.sqrt(counts[i] / most)),
    }));
    // The first item is the seed, or else the most frequent.
    const order = [...items.keys()].sort((a, b) => Number(b === 0) - Number(a === 0) || counts[b] - counts[a]);
    return { dots, labels: placeLabels(dots, order, [left, right]) };
  }, [items, points, scale, left, right, largestRadius]);

  return (
    <>
      {dots.map(({ x, y, radius }, i) => {
        const { id, label, count } = items[i];
        const colour = `colour-${((points[i].cluster ?? 1) - 1) % CLUSTER_COLOURS}`;
        const state = selected.includes(id) ? 'selected' : seeded && i === 0 ? 'seed' : '';
        return (
          <circle
            key={id}
            className={`node ${colour} ${state}`}
            cx={x}
            cy={y}
            r={radius}
            {...clickable(() => change({ select: id }))}
          >
            <title>{count === null ? label : `${label}: ${counted(count, 'unit')}`}</title>
          </circle>
        );
      })}
      {labels.map(({ index, text, x, y }) => {
        const { id } = items[index];
        const strong = selected.includes(id) || (seeded && index === 0);
        return (
          <text
            key={id}
            className={strong ? 'label strong' : 'label'}
            x={x}
            y={y}
            {...clickable(() => change({ select: id }))}
          >
            {text}
          </text>
        );
      })}
    </>
  );
}
