import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { Figures } from '../evidence/figures.tsx';
import { UnitsHolding } from '../evidence/units-holding.tsx';
import ruleQuery from '../queries/rule.graphql';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { figure, percent } from '../ui/format.ts';
import { ruleText } from './rule.ts';

export function RuleEvidence(sides: { lhs: string[]; rhs: string[] }): ReactNode {
  const answer = useAnswer(ruleQuery, { ...useScope(), ...sides });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.rule) return null;
        const { lhs, rhs, metrics } = corpus.rule;
        const items = [...lhs, ...rhs].map(({ id }) => id);
        return (
          <>
            <h2>{ruleText(corpus.rule)}</h2>
            <Figures
              of={{
                Units: figure(metrics.count),
                Support: percent(metrics.support),
                Confidence: percent(metrics.confidence),
                Lift: figure(metrics.lift),
                Conviction: figure(metrics.conviction),
                "Fisher's p": figure(metrics.fisherP),
              }}
            />
            <h3>Units that hold both sides</h3>
            <UnitsHolding key={items.join()} items={items} />
          </>
        );
      }}
    </Answered>
  );
}
