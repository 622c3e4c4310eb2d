import type { ReactNode } from 'react';
import type { Named } from '../api/operation.ts';
import { useAnswer } from '../api/use-answer.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import { type Chain, ChainDiagram } from '../drawing/chain-diagram.tsx';
import { UnitsHolding } from '../evidence/units-holding.tsx';
import distanceQuery from '../queries/distance.graphql';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';

function steps({ items, links }: Chain): { a: Named; b: Named; count: number }[] {
  return links.map(({ count }, i) => ({ a: items[i], b: items[i + 1], count }));
}

function hasLink(chain: Chain, from: Named, to: Named): boolean {
  return steps(chain).some(({ a, b }) => a.id === from.id && b.id === to.id);
}

export function ShortestChains(ends: { from: string; to: string }): ReactNode {
  const address = useAddress();
  const answer = useAnswer(distanceQuery, { ...useScope(), ...ends });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (corpus?.distance?.length === 0) return <Notice title="Both ends are the same item" />;
        if (!corpus?.distance?.length) {
          return (
            <Notice title="No chain joins them">
              <p>
                They lie in parts of the corpus that share no item
                {address.text('since') || address.text('until') ? ' in these dates' : ''}.
              </p>
            </Notice>
          );
        }
        const { length, chainCount, chains } = corpus.distance;
        const open = chains[(address.count('chain') ?? 1) - 1] ?? chains[0];
        return (
          <>
            <ResultBar
              name="distance"
              question={answer.question}
              svg={drawnSvg}
              table={() => [
                ['chain', 'from', 'to', 'units'],
                ...chains.flatMap((chain, i) =>
                  steps(chain).map(({ a, b, count }) => [i + 1, a.label, b.label, count]),
                ),
              ]}
            >
              {counted(chainCount, 'shortest chain')}
              {chains.length < chainCount && `; the strongest ${figure(chains.length)} are drawn`}
            </ResultBar>
            <div className="detail centred">
              <h2 className="headline">
                {open.items[0].label} is {counted(length, 'link')} from {open.items[length].label}
              </h2>
              <ChainDiagram
                chains={chains}
                isSelected={(a, b) => hasLink(open, a, b)}
                onSelect={(a, b) => change({ chain: 1 + chains.findIndex((chain) => hasLink(chain, a, b)) })}
              />
              <div className="columns">
                {steps(open).map(({ a, b }) => (
                  <section key={a.id + b.id} className="card" aria-label={`${a.label} and ${b.label}`}>
                    <h3>
                      {a.label} <span className="muted">and</span> {b.label}
                    </h3>
                    <UnitsHolding items={[a.id, b.id]} />
                  </section>
                ))}
              </div>
            </div>
          </>
        );
      }}
    </Answered>
  );
}
