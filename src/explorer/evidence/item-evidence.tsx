import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import itemQuery from '../queries/item.graphql';
import { useAddress } from '../state/address.ts';
import { useCorpus, useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { figure, percent } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { Figures } from './figures.tsx';
import { Timeline } from './timeline.tsx';
import { UnitsHolding } from './units-holding.tsx';

export function ItemEvidence({ item, children }: { item: string; children: ReactNode }): ReactNode {
  const address = useAddress();
  const answer = useAnswer(itemQuery, { ...useScope(), item, dated: useCorpus().firstDate !== null });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.item) return null;
        const { id, label, count, support, timeline } = corpus.item;
        return (
          <>
            <h2>{label}</h2>
            <div className="row">
              <Link className="button primary" href={address.with({ from: id, select: undefined })}>
                Make it the seed
              </Link>
              <Link className="button" href={address.toView('discover', { from: id })}>
                Discover from it
              </Link>
            </div>
            <Figures of={{ Units: figure(count), 'Share of all': percent(support) }} />
            {timeline?.[0] && <Timeline years={timeline} />}
            {children}
            <h3>Units that hold it</h3>
            <UnitsHolding key={id} items={[id]} />
          </>
        );
      }}
    </Answered>
  );
}
