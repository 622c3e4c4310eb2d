import { type ReactNode, useLayoutEffect, useState } from 'react';

const KEY = 'throughline-theme';

/** The page follows the system until this is pressed. */
export function ThemeButton(): ReactNode {
  const [chosen, setChosen] = useState(localStorage.getItem(KEY));
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? '';
  }, [chosen]);
  function toggle(): void {
    const dark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    localStorage.setItem(KEY, dark ? 'light' : 'dark');
    setChosen(localStorage.getItem(KEY));
  }
  return (
    <button
      type="button"
      className="quiet theme"
      aria-label="Switch between light and dark"
      title="Switch between light and dark"
      onClick={toggle}
    >
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" strokeWidth="1.6" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
