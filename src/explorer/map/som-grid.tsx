import { type ReactNode, useMemo } from 'react';
import { clickable } from '../drawing/pressable.ts';
import { shortened } from '../drawing/text.ts';
import { Viewport } from '../drawing/viewport.tsx';
import { change } from '../state/address.ts';
import { Nodes } from './nodes.tsx';
import type { MapItem } from './settings.ts';

interface Point {
  x: number;
  y: number;
}

interface Som {
  width: number;
  height: number;
  placements: readonly Point[];
  areas: readonly { label: string; item: { id: string } | null; cells: readonly number[] }[];
}

/** Cells are drawn wider than high, as labels are. */
const WIDE = 1.45;
/** In pixels. A lower cell has no room for an area's name above its items. */
const SMALLEST_NAMED_CELL = 50;
const MARGIN = { left: 12, right: 12, top: 12, bottom: 12 };

/** Items that share a cell stand one above the other, below the room for an area's name. */
function stacked(placements: readonly Point[]): Point[] {
  return placements.map((place) => {
    const sharing = placements.filter(({ x, y }) => x === place.x && y === place.y);
    return { x: WIDE * (place.x + 0.13), y: place.y + 0.2 + (0.8 * (sharing.indexOf(place) + 0.5)) / sharing.length };
  });
}

/** Paths for an area's cells and for its border, and the first stretch of cells, which takes its name. */
function outline(
  cells: readonly number[],
  width: number,
): { fill: string; border: string; corner: Point; run: number } {
  const inside = new Set(cells);
  let [fill, border] = ['', ''];
  for (const cell of cells) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    fill += `M${x} ${y}h1v1h-1z`;
    if (!inside.has(cell - width)) border += `M${x} ${y}h1`;
    if (x === 0 || !inside.has(cell - 1)) border += `M${x} ${y}v1`;
  }
  const first = Math.min(...cells);
  let run = 1;
  while ((first + run) % width !== 0 && inside.has(first + run)) run++;
  return { fill, border, corner: { x: first % width, y: Math.floor(first / width) }, run };
}

export function SomGrid({ items, som }: { items: readonly MapItem[]; som: Som }): ReactNode {
  const { corners, points, areas } = useMemo(
    () => ({
      corners: [
        { x: 0, y: 0 },
        { x: WIDE * som.width, y: som.height },
      ],
      points: stacked(som.placements),
      areas: som.areas.map((area) => ({ ...area, ...outline(area.cells, som.width) })),
    }),
    [som],
  );
  return (
    <Viewport label="Self-organizing map" points={corners} margin={MARGIN}>
      {({ scale, span }) => (
        <>
          <g transform={`scale(${WIDE * scale} ${scale})`}>
            {areas.map(({ label, item, fill }, i) => (
              <path
                key={fill}
                className={`area colour-${i % 8}`}
                d={fill}
                {...clickable(() => change({ select: item?.id }))}
              >
                <title>{`The area of ${label}`}</title>
              </path>
            ))}
            <path className="border" d={areas.map(({ border }) => border).join('')} />
          </g>
          {scale > SMALLEST_NAMED_CELL &&
            areas.map(({ label, fill, corner, run }) => (
              <text key={fill} className="area-name" x={WIDE * corner.x * scale + 7} y={corner.y * scale + 12}>
                {shortened(label.toUpperCase(), 10.5, WIDE * run * scale - 12)}
              </text>
            ))}
          <Nodes items={items} points={points} scale={scale} span={span} largestRadius={7} toRight />
        </>
      )}
    </Viewport>
  );
}
