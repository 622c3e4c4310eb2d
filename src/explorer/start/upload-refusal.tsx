import type { ReactNode } from 'react';
import { hasCode, Refusal } from '../api/refusal.ts';
import { TokenForm } from '../ui/token-form.tsx';
import { inFieldWords, proposalInWords } from './flags.ts';

interface Props {
  error: Error;
  onProposal(flags: string): void;
  onRetry(): void;
}

export function UploadRefusal({ error, onProposal, onRetry }: Props): ReactNode {
  if (hasCode(error, 'UNAUTHENTICATED', 'FORBIDDEN')) return <TokenForm reason={error.message} onGiven={onRetry} />;
  const proposals = error instanceof Refusal ? error.proposals : [];
  return (
    <div className="refusal" role="alert">
      <p>{inFieldWords(error.message)}</p>
      {proposals.length > 0 && <strong>It can be read like this:</strong>}
      <div className="row">
        {proposals.map((proposal) => (
          <button key={proposal} type="button" onClick={() => onProposal(proposal)}>
            {proposalInWords(proposal)}
          </button>
        ))}
        {proposals.length === 0 && !hasCode(error, 'BAD_FILE', 'BAD_USER_INPUT') && (
          <button type="button" onClick={onRetry}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
