import { type ReactNode, useMemo } from 'react';
import { clickable } from '../drawing/pressable.ts';
import { shortened, textWidth } from '../drawing/text.ts';
import { Viewport } from '../drawing/viewport.tsx';
import { change } from '../state/address.ts';
import { figure } from '../ui/format.ts';
import type { MapItem } from './settings.ts';
import { useSelection } from './use-selection.ts';

interface Props {
  items: readonly MapItem[];
  matrix: readonly (readonly (number | null)[])[];
}

export function HeatMap({ items, matrix }: Props): ReactNode {
  const [a, b] = useSelection(items);
  const corners = useMemo(
    () => [
      { x: 0, y: 0 },
      { x: items.length, y: items.length },
    ],
    [items],
  );
  // The diagonal would outshine every link.
  const strongest =
    Math.max(...matrix.flatMap((row, i) => row.map((value, j) => (i === j ? 0 : Math.abs(value ?? 0))))) || 1;
  const room = Math.min(innerWidth / 4, 170, Math.max(...items.map(({ label }) => textWidth(label, 12))));

  function cell(value: number | null, i: number, j: number, side: number): ReactNode {
    const [row, column] = [items[i], items[j]];
    const kind = i === j ? 'own' : (value ?? 0) < 0 ? 'negative' : '';
    const selected = row.id === a && column.id === (b ?? a) ? 'selected' : '';
    const shade = i === j ? 0.25 : 0.04 + 0.86 * (Math.abs(value ?? 0) / strongest) ** 0.75;
    const text = figure(value);
    return (
      <g key={`${i} ${j}`} {...clickable(() => change({ select: [row.id, column.id] }))}>
        <title>{`${row.label} and ${column.label}: ${text}`}</title>
        <rect
          className={`cell ${kind} ${selected}`}
          x={j * side}
          y={i * side}
          width={0.95 * side}
          height={0.95 * side}
          fillOpacity={shade}
        />
        {side > 30 && textWidth(text, 11) < side - 4 && (
          <text className="value" x={(j + 0.475) * side} y={(i + 0.475) * side}>
            {text}
          </text>
        )}
      </g>
    );
  }

  return (
    <Viewport
      label="Heat map"
      points={corners}
      margin={{ left: room + 20, right: 0.4 * room + 8, top: 0.87 * room + 24, bottom: 12 }}
    >
      {({ scale }) => {
        const fontSize = Math.min(12, 0.9 * scale);
        return (
          <>
            {matrix.flatMap((row, i) => row.map((value, j) => cell(value, i, j, scale)))}
            {items.map(({ id, label }, i) => (
              <g
                key={id}
                className={id === a || id === b ? 'heading strong' : 'heading'}
                fontSize={fontSize}
                {...clickable(() => change({ select: id }))}
              >
                <text textAnchor="end" x={-6} y={(i + 0.5) * scale}>
                  {shortened(label, fontSize, room + 1)}
                </text>
                <text transform={`translate(${(i + 0.5) * scale} -6) rotate(-60)`}>
                  {shortened(label, fontSize, room + 1)}
                </text>
              </g>
            ))}
          </>
        );
      }}
    </Viewport>
  );
}
