import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { pressable } from '../drawing/pressable.ts';
import { useSize } from '../drawing/use-size.ts';
import { counted, figure } from '../ui/format.ts';

interface Props {
  counts: readonly number[];
  selected: number;
  onSelect(distance: number): void;
}

const [ROW, LEFT, RIGHT] = [44, 64, 72];

export function Histogram({ counts, selected, onSelect }: Props): ReactNode {
  const [frame, { width }] = useSize();
  const length = scaleLinear([0, Math.max(...counts)], [2, Math.max(2, width - LEFT - RIGHT)]);
  return (
    <div ref={frame} className="histogram">
      <svg className="drawing" width={width} height={ROW * counts.length} aria-label="Items at each distance">
        {[...counts.entries()].map(([distance, count]) => (
          <g
            key={distance}
            transform={`translate(0 ${ROW * distance})`}
            {...pressable(`${counted(distance, 'link')}: ${counted(count, 'item')}`, distance === selected, () =>
              onSelect(distance),
            )}
          >
            <rect className="reach" width={width} height={ROW} />
            <text className="value end" x={LEFT - 12} y={ROW / 2}>
              {`${counted(distance, 'link')} `}
            </text>
            <rect className="bar" x={LEFT} y={6} width={length(count)} height={ROW - 12} rx={3} />
            <text className="value start" x={LEFT + length(count) + 8} y={ROW / 2}>
              {figure(count)}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
