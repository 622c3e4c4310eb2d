import type { ReactNode } from 'react';
import { figure } from './format.ts';

export function ScoreBar({ score, best }: { score: number; best: number }): ReactNode {
  return (
    <span className="score">
      {figure(score)}
      <span className="track">
        <span style={{ width: `${best > 0 ? Math.max(0, (100 * score) / best) : 0}%` }} />
      </span>
    </span>
  );
}
