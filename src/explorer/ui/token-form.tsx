import type { ReactNode, SubmitEvent } from 'react';
import { hasToken, keepToken } from '../api/token.ts';
import { Notice } from './notice.tsx';

export function TokenForm({ reason, onGiven }: { reason?: string; onGiven(): void }): ReactNode {
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    keepToken(String(new FormData(event.currentTarget).get('token')).trim());
    onGiven();
  }
  return (
    <Notice title="This server needs a token">
      <p role="alert">
        {reason ??
          (hasToken() ? 'That token was not accepted.' : 'Ask whoever runs it. The token is kept only in this tab.')}
      </p>
      <form className="row" onSubmit={submit}>
        <label className="field">
          <span>Token</span>
          {/* A header cannot carry other characters. */}
          <input name="token" type="password" required pattern="[ -ÿ]+" autoComplete="off" />
        </label>
        <button type="submit" className="primary">
          Continue
        </button>
      </form>
    </Notice>
  );
}
