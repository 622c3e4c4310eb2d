import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { cellOf } from '../download/csv.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import rulesQuery from '../queries/rules.graphql';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { counted } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { ShowMore } from '../ui/show-more.tsx';
import { selectedKey } from './rule.ts';
import { RuleEvidence } from './rule-evidence.tsx';
import { RulePlot } from './rule-plot.tsx';
import { ORDERS, RuleTable } from './rule-table.tsx';

/** The API takes no support of 0. This one is below a single unit's in any corpus. */
const ONE_UNIT = 1e-10;

/** Thresholds are exact, and in binary 0.7 / 100 is not 0.007. */
function share(percentage: number): number {
  return Number((percentage / 100).toPrecision(12));
}

export function MinedRules(): ReactNode {
  const address = useAddress();
  const [lhs, rhs, containing] = ['lhs', 'rhs', 'containing'].map((name) => address.list(name));
  const support = address.number('support');
  const answer = useAnswer(rulesQuery, {
    ...useScope(),
    minSupport: support === undefined ? undefined : share(support) || ONE_UNIT,
    minConfidence: share(address.number('confidence') ?? 50),
    containing: containing.length > 0 ? containing : undefined,
    orderBy: address.choice('order', ORDERS),
    first: address.count('first') ?? 200,
  });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.rules?.nodes.length) {
          return (
            <Notice title="No rules">
              <p>None reaches these thresholds. Lower the least support or the least confidence.</p>
            </Notice>
          );
        }
        const { nodes, totalCount, minCount } = corpus.rules;
        return (
          <div className="split">
            <div className="stage">
              <ResultBar
                name="rules"
                question={answer.question}
                rows={{ listed: nodes.length, total: totalCount }}
                svg={drawnSvg}
                table={() => [
                  ['if', 'then', 'units', 'support', 'confidence', 'lift', 'leverage'],
                  ...nodes.map(({ lhs, rhs, metrics: m }) => [
                    cellOf(lhs),
                    cellOf(rhs),
                    m.count,
                    m.support,
                    m.confidence,
                    m.lift,
                    m.leverage,
                  ]),
                ]}
              >
                {counted(totalCount, 'rule')}, each in at least {counted(minCount, 'unit')}
              </ResultBar>
              <div className="scrolled">
                <RuleTable rules={nodes} />
                <ShowMore shown={nodes.length} total={totalCount} onMore={(first) => change({ first })} />
              </div>
            </div>
            <Panel label="Evidence" subject={lhs.length > 0 ? selectedKey(address) : undefined}>
              <RulePlot rules={nodes} />
              {lhs.length > 0 && rhs.length > 0 ? (
                <RuleEvidence lhs={lhs} rhs={rhs} />
              ) : (
                <p className="muted">Choose a rule, here or in the table, to read the units behind it.</p>
              )}
            </Panel>
          </div>
        );
      }}
    </Answered>
  );
}
