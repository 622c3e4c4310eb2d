import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import { ChainDiagram } from '../drawing/chain-diagram.tsx';
import bridgesQuery from '../queries/bridges.graphql';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { useLabels } from '../state/use-labels.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure, isolated } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { allowed, FIRST_RESULTS } from './filters.ts';
import { RankedList } from './ranked-list.tsx';
import { TwoSides } from './two-sides.tsx';

const DRAWN = 5;

export function Bridges({ from, to }: { from: string[]; to: string[] }): ReactNode {
  const address = useAddress();
  const [start, end] = [useLabels(from).join(' or '), useLabels(to).join(' or ')];
  const answer = useAnswer(bridgesQuery, {
    ...useScope(),
    from,
    to,
    via: allowed(address, address.list('category')),
    first: address.count('first') ?? FIRST_RESULTS,
  });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.bridges?.nodes.length) {
          return (
            <Notice title="No linking terms">
              <p>No item occurs in both literatures. Try wider dates or fewer filters.</p>
            </Notice>
          );
        }
        const { nodes, totalCount, directCount } = corpus.bridges;
        const open = nodes.find(({ item }) => item.id === address.text('open')) ?? nodes[0];
        const chains = [...new Set([...nodes.slice(0, DRAWN), open])].map(({ item, fromCount, toCount }) => ({
          items: [{ id: 'from', label: start }, item, { id: 'to', label: end }],
          links: [{ count: fromCount }, { count: toCount }],
        }));
        return (
          <>
            <ResultBar
              name="linking-terms"
              question={answer.question}
              rows={{ listed: nodes.length, total: totalCount }}
              svg={drawnSvg}
              table={() => [
                ['term', 'score', `units with ${start}`, `units with ${end}`],
                ...nodes.map(({ item, score, fromCount, toCount }) => [item.label, score, fromCount, toCount]),
              ]}
            >
              {counted(totalCount, 'linking term')}; the two literatures share{' '}
              {directCount === 0 ? 'no unit' : counted(directCount, 'unit')}
            </ResultBar>
            <div className="split list-first">
              <RankedList
                label="Linking terms"
                total={totalCount}
                open={open.item.id}
                rows={nodes.map(({ item, score, fromCount, toCount }) => ({
                  item,
                  score,
                  note: `${figure(fromCount)} with ${isolated(start)} · ${figure(toCount)} with ${isolated(end)}`,
                }))}
              />
              <Panel label="Evidence" className="detail" subject={address.text('open')}>
                <h2>{open.item.label}</h2>
                <ChainDiagram
                  chains={chains}
                  isSelected={(a, b) => a === open.item || b === open.item}
                  onSelect={(a, b) => change({ open: a.id === 'from' ? b.id : a.id })}
                />
                <TwoSides key={open.item.id} from={from} to={to} item={open.item.id} titles={[start, end]} />
              </Panel>
            </div>
          </>
        );
      }}
    </Answered>
  );
}
