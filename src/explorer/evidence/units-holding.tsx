import { type ReactNode, useState } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import unitsQuery from '../queries/units.graphql';
import { useScope } from '../state/corpus.ts';
import { Answered } from '../ui/answered.tsx';
import { FIRST_UNITS, UnitList } from './unit-list.tsx';

export function UnitsHolding({ items }: { items: string[] }): ReactNode {
  const [first, setFirst] = useState(FIRST_UNITS);
  const answer = useAnswer(unitsQuery, { ...useScope(), having: items, first });
  return (
    <Answered answer={answer}>{({ corpus }) => corpus && <UnitList units={corpus.units} onMore={setFirst} />}</Answered>
  );
}
