import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Question } from '../api/operation.ts';
import { useCorpus } from '../state/corpus.ts';
import { figure } from '../ui/format.ts';
import { csv, type Table } from './csv.ts';
import { save } from './save.ts';

interface Props {
  /** Part of the files' names. */
  name: string;
  question: Question;
  table(): Table;
  /** For a list, of which the table may be only the start. */
  rows?: { listed: number; total: number };
  svg?(): string | Promise<string | undefined>;
  /** The result in a sentence. */
  children: ReactNode;
}

export function ResultBar({ name, question, table, rows, svg, children }: Props): ReactNode {
  const file = `${useCorpus().name}-${name}`;
  const isPart = rows && rows.listed < rows.total;
  const part = isPart ? ` of the first ${figure(rows.listed)}` : '';
  const tableFile = isPart ? `${file}-first-${rows.listed}-of-${rows.total}.csv` : `${file}.csv`;
  const picture = useMutation({ mutationFn: async () => save(`${file}.svg`, 'image/svg+xml', (await svg?.()) ?? '') });
  // In the fragment, which is not sent to the server and so has no limit on its length.
  const opened = new URLSearchParams({ query: question.query, variables: JSON.stringify(question.variables, null, 2) });
  return (
    <div className="result-bar">
      <p role="status">{picture.error?.message ?? children}</p>
      <div className="actions">
        <button
          type="button"
          aria-label={`Download CSV${part}`}
          onClick={() => save(tableFile, 'text/csv', csv(table()))}
        >
          ↓ CSV{part}
        </button>
        {svg && (
          <button type="button" aria-label="Download SVG" disabled={picture.isPending} onClick={() => picture.mutate()}>
            ↓ SVG
          </button>
        )}
        <a className="button" href={`graphiql#${opened}`}>
          Open in GraphiQL
        </a>
      </div>
    </div>
  );
}
