import type { ReactNode } from 'react';
import type { Ranking } from '../api/types.generated.ts';
import { useAnswer } from '../api/use-answer.ts';
import { cellOf } from '../download/csv.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import hypothesesQuery from '../queries/hypotheses.graphql';
import { useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure, labelsOf } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { allowed, FIRST_RESULTS } from './filters.ts';
import { HypothesisDetail } from './hypothesis-detail.tsx';
import { RankedList } from './ranked-list.tsx';

export const RANKINGS: Record<Ranking, string> = {
  MIN_SUM: 'Sum of chains',
  LEARNED: 'Learnt from the past',
  RANDOM_WALK: 'Random walk',
  LINK_COUNT: 'Number of chains',
  AVERAGE_MIN: 'Mean of chains',
  SKIM: 'Serial KinderMiner',
  FREQUENCY: 'Frequency',
};
export const LINKS = { '2': '2 links', '3': '3 links' };

export function Hypotheses({ from }: { from: string[] }): ReactNode {
  const address = useAddress();
  const links = Number(address.choice('links', LINKS));
  const answer = useAnswer(hypothesesQuery, {
    ...useScope(),
    from,
    links,
    via: allowed(address),
    to: allowed(address, address.list('category')),
    ranking: address.choice('ranking', RANKINGS),
    first: address.count('first') ?? FIRST_RESULTS,
  });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.discover?.nodes.length) {
          return (
            <Notice title="No hypotheses">
              <p>Nothing is linked to it only through other items. Try wider dates, fewer filters or longer chains.</p>
            </Notice>
          );
        }
        const { nodes, totalCount } = corpus.discover;
        const open = nodes.find(({ item }) => item.id === address.text('open')) ?? nodes[0];
        const cameTrue = nodes.filter(({ later }) => later?.totalCount).length;
        return (
          <>
            <ResultBar
              name="hypotheses"
              question={answer.question}
              rows={{ listed: nodes.length, total: totalCount }}
              svg={open.chains.length > 0 ? drawnSvg : undefined}
              table={() => [
                ['item', 'score', 'chains', 'strongest chain', 'later units'],
                ...nodes.map(({ item, score, chainCount, chains, later }) => [
                  item.label,
                  score,
                  chainCount,
                  cellOf(chains[0]?.items ?? []),
                  later?.totalCount,
                ]),
              ]}
            >
              {counted(totalCount, 'hypothesis', 'hypotheses')}
              {open.later &&
                `; of the first ${figure(nodes.length)}, ${figure(cameTrue)} came true after ${address.text('until')}`}
            </ResultBar>
            <div className="split list-first">
              <RankedList
                label="Hypotheses"
                total={totalCount}
                open={open.item.id}
                rows={nodes.map(({ item, score, chains, later }) => ({
                  item,
                  score,
                  note: `via ${chains
                    .slice(0, 3)
                    .map(({ items }) => labelsOf(items.slice(1, -1), ' → '))
                    .join(' · ')}`,
                  badge: later?.totalCount ? 'came true' : undefined,
                }))}
              />
              <Panel label="Evidence" className="detail" subject={address.text('open')}>
                <HypothesisDetail key={open.item.id} from={from} links={links} hypothesis={open} />
              </Panel>
            </div>
          </>
        );
      }}
    </Answered>
  );
}
