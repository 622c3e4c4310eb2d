import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { drawnSvg } from '../download/drawn-svg.ts';
import { ResultBar } from '../download/result-bar.tsx';
import matrixQuery from '../queries/matrix.graphql';
import { Answered } from '../ui/answered.tsx';
import { counted } from '../ui/format.ts';
import { HeatMap } from './heat-map.tsx';
import { EmptyMap, MapLayout } from './map-layout.tsx';
import { MEASURES, type SliceVariables } from './settings.ts';

export function MatrixMap(slice: SliceVariables): ReactNode {
  const answer = useAnswer(matrixQuery, slice);
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        if (!corpus?.slice?.items.length) return <EmptyMap />;
        const { items, matrix } = corpus.slice;
        return (
          <MapLayout
            items={items}
            legend="The stronger the blue, the stronger the link; orange is negative. Zoom in for the values."
            bar={
              <ResultBar
                name="matrix"
                question={answer.question}
                svg={drawnSvg}
                table={() => [
                  ['', ...items.map(({ label }) => label)],
                  ...matrix.map((row, i) => [items[i].label, ...row]),
                ]}
              >
                {MEASURES[slice.measure]} for each pair of {counted(items.length, 'item')}
              </ResultBar>
            }
          >
            <HeatMap items={items} matrix={matrix} />
          </MapLayout>
        );
      }}
    </Answered>
  );
}
