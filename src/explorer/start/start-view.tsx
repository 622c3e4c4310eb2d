import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import corporaQuery from '../queries/corpora.graphql';
import { Address } from '../state/address.ts';
import { Answered } from '../ui/answered.tsx';
import { counted } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { AddFiles } from './add-files.tsx';

export function StartView(): ReactNode {
  const answer = useAnswer(corporaQuery, {});
  return (
    <main className="start">
      <h1>Find what connects things</h1>
      <p className="lead">Type a name, see its map, follow a link, and read the papers, baskets or casts behind it.</p>
      <Answered answer={answer}>
        {({ corpora }) => (
          <>
            <h2>Corpora</h2>
            {corpora.length === 0 && <p className="muted">There are none yet. Add a file to make the first.</p>}
            <ul className="corpora">
              {corpora.map(({ name, unitCount, itemCount, firstDate, lastDate }) => (
                <li key={name}>
                  <Link className="card" href={new Address('').with({ corpus: name })}>
                    <strong>{name}</strong>
                    <span>
                      {unitCount !== null && `${counted(unitCount, 'unit')} · `}
                      {counted(itemCount, 'item')}
                    </span>
                    <span>
                      {firstDate ? [...new Set([firstDate.slice(0, 4), lastDate?.slice(0, 4)])].join('–') : 'No dates'}
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
          </>
        )}
      </Answered>
      {/* Outside the answer, so that the chosen files and options outlast a server that has stopped. */}
      {answer.data && (
        <>
          <h2>Add your own</h2>
          <AddFiles existing={answer.data.corpora.map(({ name }) => name)} />
        </>
      )}
    </main>
  );
}
