import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { clickable } from '../drawing/pressable.ts';
import { useSize } from '../drawing/use-size.ts';
import { change, useAddress } from '../state/address.ts';
import { percent } from '../ui/format.ts';
import { type Rule, ruleKey, ruleText, selectedKey, selecting } from './rule.ts';

const [LEFT, TOP, BASE] = [44, 30, 230];

export function RulePlot({ rules }: { rules: readonly Rule[] }): ReactNode {
  const [frame, { width }] = useSize();
  const selected = selectedKey(useAddress());
  const range = (metric: keyof Rule['metrics']): number[] => {
    const values = rules.map(({ metrics }) => metrics[metric] ?? 0);
    return [Math.min(...values), Math.max(...values)];
  };
  const x = scaleLinear(range('support'), [LEFT + 8, width - 20]).nice(4);
  const y = scaleLinear(range('confidence'), [BASE, TOP]).nice(4);
  const radius = scaleLinear(range('lift'), [3, 7]);
  // The selected rule is drawn last, above the others.
  const drawn = rules.toSorted((a, b) => Number(ruleKey(a) === selected) - Number(ruleKey(b) === selected));
  return (
    <div ref={frame} className="plot">
      <svg
        className="drawing"
        width={width}
        height={BASE + 46}
        role="img"
        aria-label="Support and confidence of the listed rules"
      >
        <text className="tick start" y={8}>
          Confidence; a larger dot has more lift
        </text>
        <text className="tick end" x={width} y={BASE + 36}>
          Support
        </text>
        {y.ticks(4).map((tick) => (
          <g key={tick}>
            <path className="grid" d={`M${LEFT} ${y(tick)}H${width}`} />
            <text className="tick end" x={LEFT - 6} y={y(tick)}>
              {percent(tick)}
            </text>
          </g>
        ))}
        {x.ticks(4).map((tick) => (
          <text key={tick} className="tick" x={x(tick)} y={BASE + 18}>
            {percent(tick)}
          </text>
        ))}
        {drawn.map((rule) => (
          <circle
            key={ruleKey(rule)}
            className={ruleKey(rule) === selected ? 'point selected' : 'point'}
            cx={x(rule.metrics.support ?? 0)}
            cy={y(rule.metrics.confidence ?? 0)}
            r={radius(rule.metrics.lift ?? 0)}
            {...clickable(() => change(selecting(rule)))}
          >
            <title>{ruleText(rule)}</title>
          </circle>
        ))}
      </svg>
    </div>
  );
}
