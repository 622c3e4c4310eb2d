import type { ReactNode } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import suggestionsQuery from '../queries/suggestions.graphql';
import { useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { Link } from './link.tsx';
import { Notice } from './notice.tsx';

/** What a view shows before an item is chosen, with the most frequent ones to start from. */
export function Prompt({ title, children }: { title: string; children: string }): ReactNode {
  const address = useAddress();
  const items = useAnswer(suggestionsQuery, useScope()).data?.corpus?.items.nodes ?? [];
  return (
    <Notice title={title}>
      <p>{children}</p>
      <div className="row">
        {items.map(({ id, label }) => (
          <Link key={id} className="button" href={address.with({ from: id })}>
            {label}
          </Link>
        ))}
      </div>
    </Notice>
  );
}
