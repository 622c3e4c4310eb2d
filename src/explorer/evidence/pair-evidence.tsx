import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import pairQuery from '../queries/pair.graphql';
import { useCorpus, useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { figure } from '../ui/format.ts';
import { Figures } from './figures.tsx';
import { Timeline } from './timeline.tsx';
import { UnitsHolding } from './units-holding.tsx';

export function PairEvidence({ a, b }: { a: string; b: string }): ReactNode {
  const answer = useAnswer(pairQuery, { ...useScope(), a, b, dated: useCorpus().firstDate !== null });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.pair) return null;
        const { metrics, timeline, ...pair } = corpus.pair;
        return (
          <>
            <h2>
              {pair.a.label} <span className="muted">and</span> {pair.b.label}
            </h2>
            <Figures
              of={{
                'Shared units': figure(metrics.count),
                Jaccard: figure(metrics.jaccard),
                Cosine: figure(metrics.cosine),
                Lift: figure(metrics.lift),
                NPMI: figure(metrics.npmi),
                "Fisher's p": figure(metrics.fisherP),
              }}
            />
            {timeline?.[0] && <Timeline years={timeline} />}
            <h3>Units that hold both</h3>
            <UnitsHolding key={pair.a.id + pair.b.id} items={[pair.a.id, pair.b.id]} />
          </>
        );
      }}
    </Answered>
  );
}
