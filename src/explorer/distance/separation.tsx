import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import separationQuery from '../queries/separation.graphql';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { useLabels } from '../state/use-labels.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { Panel } from '../ui/panel.tsx';
import { ShowMore } from '../ui/show-more.tsx';
import { Histogram } from './histogram.tsx';

export function Separation({ from }: { from: string }): ReactNode {
  const address = useAddress();
  const [centre] = useLabels([from]);
  const distance = address.number('at') ?? 1;
  const answer = useAnswer(separationQuery, { ...useScope(), from, distance, first: address.count('first') ?? 50 });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.separation) return null;
        const { histogram, unreachable, mean, at } = corpus.separation;
        return (
          <div className="split">
            <div className="stage">
              <ResultBar
                name="distances"
                question={answer.question}
                svg={drawnSvg}
                table={() => [['distance', 'items'], ...histogram.entries(), ['unreachable', unreachable]]}
              >
                The mean distance is {figure(mean)}; {counted(unreachable, 'item')} cannot be reached
              </ResultBar>
              <div className="detail centred">
                <h2 className="headline">How far everything is from {centre}</h2>
                <Histogram counts={histogram} selected={distance} onSelect={(at) => change({ at, first: undefined })} />
              </div>
            </div>
            <Panel label="Items at this distance" subject={address.text('at')}>
              <h2>
                {counted(at.totalCount, 'item')} at {counted(distance, 'link')}
              </h2>
              {at.totalCount > 0 && <p className="muted">Choose one to see its chain.</p>}
              <ul className="item-list">
                {at.nodes.map(({ id, label }) => (
                  <li key={id}>
                    <Link href={address.with({ to: id })}>{label}</Link>
                  </li>
                ))}
              </ul>
              <ShowMore shown={at.nodes.length} total={at.totalCount} onMore={(first) => change({ first })} />
            </Panel>
          </div>
        );
      }}
    </Answered>
  );
}
