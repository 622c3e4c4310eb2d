import type { ReactNode } from 'react';
import { Link } from '../ui/link.tsx';
import { ThemeButton } from './theme-button.tsx';

export function Header({ children }: { children?: ReactNode }): ReactNode {
  return (
    <header>
      <Link className="brand" href="?">
        <svg viewBox="0 0 32 32" width="24" height="24" aria-hidden="true">
          <path d="M6 24 16 8l10 16" fill="none" stroke="currentColor" strokeWidth="2.5" />
          <circle cx="6" cy="24" r="5" />
          <circle cx="16" cy="8" r="4" />
          <circle cx="26" cy="24" r="5" />
        </svg>
        Throughline
      </Link>
      {children}
      <ThemeButton />
    </header>
  );
}
