import type { ReactNode } from 'react';
import { inFieldWords } from './flags.ts';

export function Warnings({ warnings }: { warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul className="warnings" aria-label="Warnings">
      {[...new Set(warnings)].map((warning) => (
        <li key={warning}>{inFieldWords(warning)}</li>
      ))}
    </ul>
  );
}
