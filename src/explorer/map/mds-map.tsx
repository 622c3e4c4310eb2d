import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import type { MdsQueryVariables } from '../api/types.generated.ts';
import { useAnswer } from '../api/use-answer.ts';
import { ResultBar } from '../download/result-bar.tsx';
import { Viewport } from '../drawing/viewport.tsx';
import mdsQuery from '../queries/mds.graphql';
import { useAddress } from '../state/address.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure } from '../ui/format.ts';
import { EmptyMap, MapLayout } from './map-layout.tsx';
import { Nodes } from './nodes.tsx';
import type { SliceVariables } from './settings.ts';

export const COMPARISONS = { profiles: 'Profiles (Pearson)', links: 'Single links' };

export function MdsMap(slice: SliceVariables): ReactNode {
  const variables: MdsQueryVariables =
    useAddress().choice('compare', COMPARISONS) === 'profiles'
      ? { ...slice, profile: 'PEARSON', toDistance: 'COMPLEMENT' }
      : { ...slice, toDistance: 'RECIPROCAL' };
  const answer = useAnswer(mdsQuery, variables);
  const svg = async (): Promise<string | undefined> =>
    (await request(mdsQuery, { ...variables, svg: true })).corpus?.slice?.map.mds?.svg;
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        const [items, mds] = [corpus?.slice?.items, corpus?.slice?.map.mds];
        if (!items?.length || !mds) return <EmptyMap />;
        return (
          <MapLayout
            items={items}
            legend="Alike items lie near each other; the axes mean nothing. A dot's area shows its units."
            bar={
              <ResultBar
                name="mds"
                question={answer.question}
                svg={svg}
                table={() => [
                  ['item', 'units', 'x', 'y'],
                  ...mds.points.map(({ x, y }, i) => [items[i].label, items[i].count, x, y]),
                ]}
              >
                Multidimensional scaling of {counted(items.length, 'item')}, with a stress of {figure(mds.stress)}
              </ResultBar>
            }
          >
            <Viewport label="MDS plot" points={mds.points}>
              {(frame) => <Nodes items={items} points={mds.points} largestRadius={14} {...frame} />}
            </Viewport>
          </MapLayout>
        );
      }}
    </Answered>
  );
}
