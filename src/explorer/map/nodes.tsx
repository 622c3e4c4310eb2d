import { type ReactNode, useMemo } from 'react';
import { placeLabels, type Scene } from '../drawing/place-labels.ts';
import { clickable } from '../drawing/pressable.ts';
import type { Frame } from '../drawing/viewport.tsx';
import { change, useAddress } from '../state/address.ts';
import { counted } from '../ui/format.ts';
import type { MapItem } from './settings.ts';
import { useSelection } from './use-selection.ts';

interface Props extends Frame {
  items: readonly MapItem[];
  points: readonly { x: number; y: number; cluster?: number }[];
  links?: Scene['links'];
  largestRadius?: number;
  toRight?: boolean;
}

const CLUSTER_COLOURS = 8;

/** A dot for each item, with an area that shows its count, and as many labels as have room. */
export function Nodes({ items, points, scale, span: [left, right], ...style }: Props): ReactNode {
  const { links, largestRadius = 20, toRight = false } = style;
  const address = useAddress();
  const selected = useSelection(items);
  const seeded = address.text('from') !== undefined;
  const { dots, labels } = useMemo(() => {
    const counts = items.map(({ count }) => count ?? 1);
    const most = Math.max(1, ...counts);
    const largest = Math.min(largestRadius, Math.max(6, (right - left) / (9 * Math.sqrt(items.length))));
    const dots = items.map(({ label }, i) => ({
      label,
      x: points[i].x * scale,
      y: points[i].y * scale,
      radius: Math.max(2.5, largest * (items[i].count === null ? 0.5 : Math.sqrt(counts[i] / most))),
    }));
    // The first item is the seed, or else the most frequent.
    const order = [...items.keys()].sort((a, b) => Number(b === 0) - Number(a === 0) || counts[b] - counts[a]);
    return { dots, labels: placeLabels({ dots, links: links ?? [], order, span: [left, right], toRight }) };
  }, [items, points, scale, left, right, links, largestRadius, toRight]);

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
