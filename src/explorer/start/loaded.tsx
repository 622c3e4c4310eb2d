import type { ReactNode } from 'react';
import { Address } from '../state/address.ts';
import { counted, figure } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { bringForward } from './bring-forward.ts';
import type { Outcome } from './load-files.ts';
import { Warnings } from './warnings.tsx';

interface Props {
  corpus: string;
  outcome: Outcome;
  onMore(): void;
}

export function Loaded({ corpus, outcome: { added, replaced, unchanged, warnings }, onMore }: Props): ReactNode {
  const address = new Address('');
  return (
    <section ref={bringForward} tabIndex={-1} className="card import" aria-label="Loaded files">
      <h3>{corpus} is ready</h3>
      <p role="status">
        {counted(added, 'unit')} added, {figure(replaced)} replaced and {figure(unchanged)} unchanged.
      </p>
      <Warnings warnings={warnings} />
      <div className="row">
        <Link className="button primary" href={address.with({ corpus })}>
          See its map
        </Link>
        <Link className="button" href={address.with({ corpus, view: 'rules' })}>
          See its rules
        </Link>
        <button type="button" onClick={onMore}>
          Add more files
        </button>
      </div>
    </section>
  );
}
