import type { ReactNode } from 'react';
import { figure } from './format.ts';

/** The API's default limit for one page. */
const LONGEST_LIST = 10_000;

interface Props {
  shown: number;
  total: number;
  onMore(first: number): void;
}

export function ShowMore({ shown, total, onMore }: Props): ReactNode {
  if (shown >= total) return null;
  return (
    <p className="more">
      {figure(shown)} of {figure(total)}
      {shown < LONGEST_LIST && (
        <button type="button" onClick={() => onMore(Math.min(3 * shown, LONGEST_LIST))}>
          Show more
        </button>
      )}
    </p>
  );
}
