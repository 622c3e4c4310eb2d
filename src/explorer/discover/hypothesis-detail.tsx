import { type ReactNode, useState } from 'react';
import type { Named } from '../api/operation.ts';
import { useAnswer } from '../api/use-answer.ts';
import { type Chain, ChainDiagram } from '../drawing/chain-diagram.tsx';
import { PairEvidence } from '../evidence/pair-evidence.tsx';
import { FIRST_UNITS, UnitList } from '../evidence/unit-list.tsx';
import laterQuery from '../queries/later.graphql';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { hiding } from './filters.ts';

interface Props {
  from: string[];
  links: number;
  hypothesis: { item: Named; chainCount: number; chains: readonly Chain[]; later: { totalCount: number } | null };
}

function LaterUnits(asked: { from: string[]; links: number; item: string }): ReactNode {
  const [first, setFirst] = useState(FIRST_UNITS);
  const answer = useAnswer(laterQuery, { ...useScope(), ...asked, first });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        const units = corpus?.discover?.nodes[0]?.later;
        return units && <UnitList units={units} onMore={setFirst} />;
      }}
    </Answered>
  );
}

export function HypothesisDetail({ from, links, hypothesis: { item, chainCount, chains, later } }: Props): ReactNode {
  const address = useAddress();
  const selected = address.list('select');
  const [a, b] = selected.length === 2 ? selected : (chains[0]?.items.map(({ id }) => id) ?? []);
  const linking = chains.flatMap(({ items }) => items.slice(1, -1)).find(({ id }) => id === a || id === b);
  return (
    <>
      <div className="title-row">
        <h2>{item.label}</h2>
        <Link
          className="button primary"
          href={address.with({
            to: item.id,
            category: undefined,
            open: undefined,
            select: undefined,
            first: undefined,
          })}
        >
          Compare the two literatures
        </Link>
      </div>
      <p className="muted">
        {chains.length < chainCount ? `The strongest ${figure(chains.length)} of ` : ''}
        {counted(chainCount, 'chain')}. A number counts the units behind a link; choose one to read them.
      </p>
      {chains.length > 0 && (
        <ChainDiagram
          chains={chains}
          isSelected={(x, y) => x.id === a && y.id === b}
          onSelect={(x, y) => change({ open: item.id, select: [x.id, y.id] })}
        />
      )}
      {later && later.totalCount > 0 && (
        <div className="card">
          <h2>
            It came true: {counted(later.totalCount, 'unit')} after {address.text('until')}
          </h2>
          <LaterUnits from={from} links={links} item={item.id} />
        </div>
      )}
      {a && (
        <div className="card">
          {linking && (
            <button type="button" className="corner" onClick={() => change(hiding(address, linking.id))}>
              Hide {linking.label}
            </button>
          )}
          <PairEvidence a={a} b={b} />
        </div>
      )}
    </>
  );
}
