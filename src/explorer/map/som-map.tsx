import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import { useAnswer } from '../api/use-answer.ts';
import { ResultBar } from '../download/result-bar.tsx';
import somQuery from '../queries/som.graphql';
import { Answered } from '../ui/answered.tsx';
import { counted } from '../ui/format.ts';
import { EmptyMap, MapLayout } from './map-layout.tsx';
import type { SliceVariables } from './settings.ts';
import { SomGrid } from './som-grid.tsx';

export function SomMap(slice: SliceVariables): ReactNode {
  const answer = useAnswer(somQuery, slice);
  const svg = async (): Promise<string | undefined> =>
    (await request(somQuery, { ...slice, svg: true })).corpus?.slice?.map.som?.svg;
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        const [items, som] = [corpus?.slice?.items, corpus?.slice?.map.som];
        if (!items?.length || !som) return <EmptyMap />;
        const areaAt = (x: number, y: number): string | undefined =>
          som.areas.find(({ cells }) => cells.includes(y * som.width + x))?.label;
        return (
          <MapLayout
            items={items}
            legend="Items that keep the same company lie near each other. An area is named after the item that dominates it; zoom in for more names."
            bar={
              <ResultBar
                name="concept-areas"
                question={answer.question}
                svg={svg}
                table={() => [
                  ['item', 'column', 'row', 'area'],
                  ...som.placements.map(({ x, y }, i) => [items[i].label, x, y, areaAt(x, y)]),
                ]}
              >
                Self-organizing map of {counted(items.length, 'item')}, with {counted(som.areas.length, 'concept area')}
              </ResultBar>
            }
          >
            <SomGrid items={items} som={som} />
          </MapLayout>
        );
      }}
    </Answered>
  );
}
