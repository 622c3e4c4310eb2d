import type { ReactNode } from 'react';
import { clickable } from '../drawing/pressable.ts';
import { change } from '../state/address.ts';
import { figure } from '../ui/format.ts';
import type { MapItem } from './settings.ts';
import { useSelection } from './use-selection.ts';

interface Props {
  items: readonly MapItem[];
  nodes: readonly { x: number; y: number }[];
  links: readonly { source: number; target: number; weight: number }[];
  directed: boolean;
  scale: number;
}

/** Above this, links are too close together to need a wider band to click on. */
const FEW_LINKS = 500;
/** Ties can keep hundreds of thousands of links, and a page cannot hold an element for each. */
export const MOST_LINKS = 10_000;

export function Links({ items, nodes, links, directed, scale }: Props): ReactNode {
  const selected = useSelection(items);
  const drawn = links.length > MOST_LINKS ? links.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_LINKS) : links;
  const strongest = drawn.reduce((most, { weight }) => Math.max(most, weight), 0);
  const widest = drawn.some(({ weight }) => weight < strongest) ? 4 : 1;
  return drawn.map(({ source, target, weight }) => {
    const [a, b] = [items[source], items[target]];
    const [x1, y1, x2, y2] = [nodes[source].x, nodes[source].y, nodes[target].x, nodes[target].y].map(
      (at) => at * scale,
    );
    // Each direction bends to its own side.
    const bend = directed ? `Q${(x1 + x2) / 2 + (y2 - y1) / 8} ${(y1 + y2) / 2 - (x2 - x1) / 8} ` : 'L';
    const path = `M${x1} ${y1}${bend}${x2} ${y2}`;
    const lit = selected.length > 0 && selected.every((id) => id === a.id || id === b.id);
    return (
      <g
        key={`${source} ${target}`}
        className={lit ? 'link selected' : 'link'}
        {...clickable(() => change({ select: [a.id, b.id] }))}
      >
        <title>{`${a.label} ${directed ? '→' : 'and'} ${b.label}: ${figure(weight)}`}</title>
        {links.length <= FEW_LINKS && <path className="reach" d={path} />}
        <path className="line" d={path} strokeWidth={0.75 + (widest * weight) / strongest} />
      </g>
    );
  });
}
