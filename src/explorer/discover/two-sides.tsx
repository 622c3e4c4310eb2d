import { type ReactNode, useState } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import { FIRST_UNITS, UnitList } from '../evidence/unit-list.tsx';
import sidesQuery from '../queries/sides.graphql';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';

interface Props {
  from: string[];
  to: string[];
  item: string;
  titles: [string, string];
}

/** The units that hold a linking term in each literature, next to each other. */
export function TwoSides({ titles, ...asked }: Props): ReactNode {
  const [first, setFirst] = useState(FIRST_UNITS);
  const answer = useAnswer(sidesQuery, { ...useScope(), ...asked, first });
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        const bridge = corpus?.bridges?.nodes[0];
        if (!bridge) return null;
        return (
          <div className="columns">
            {(['fromUnits', 'toUnits'] as const).map((side, i) => (
              <section key={side} className="card" aria-label={`With ${titles[i]}`}>
                <h3>With {titles[i]}</h3>
                <UnitList units={bridge[side]} onMore={setFirst} />
              </section>
            ))}
          </div>
        );
      }}
    </Answered>
  );
}
