import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { useSize } from '../drawing/use-size.ts';
import { counted, figure } from '../ui/format.ts';

const [TOP, BASE] = [16, 60];

export function Timeline({ years }: { years: readonly { year: number; count: number }[] }): ReactNode {
  const [frame, { width }] = useSize();
  const [first, last] = [years[0].year, years[years.length - 1].year];
  const peak = years.reduce((most, year) => (year.count > most.count ? year : most));
  const step = Math.min(24, width / (last - first + 1));
  const y = scaleLinear([0, peak.count], [BASE, TOP]);
  const summary = `Units by year, ${first} to ${last}: at most ${figure(peak.count)}, in ${peak.year}`;
  return (
    <div ref={frame} className="timeline">
      <svg width={width} height={BASE + 18} role="img" aria-label={summary}>
        <text className="tick start" y={6}>
          Units by year, at most {figure(peak.count)}
        </text>
        {years.map(({ year, count }) => (
          <rect
            key={year}
            className="bar"
            x={(year - first) * step}
            y={y(count)}
            width={0.85 * step}
            height={BASE - y(count)}
          >
            <title>{`${year}: ${counted(count, 'unit')}`}</title>
          </rect>
        ))}
        <text className="tick start" y={BASE + 11}>
          {first}
        </text>
        {last > first && (
          <text className="tick end" x={(last - first + 0.85) * step} y={BASE + 11}>
            {last}
          </text>
        )}
      </svg>
    </div>
  );
}
