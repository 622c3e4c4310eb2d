import type { ReactNode } from 'react';
import { Link } from './link.tsx';

interface Props<Key extends string> {
  label: string;
  className: string;
  tabs: Record<Key, { title: string }>;
  current: Key;
  linkTo(tab: Key): string;
}

export function Tabs<Key extends string>({ label, className, tabs, current, linkTo }: Props<Key>): ReactNode {
  return (
    <nav aria-label={label} className={className}>
      {(Object.keys(tabs) as Key[]).map((tab) => (
        <Link key={tab} href={linkTo(tab)} aria-current={tab === current ? 'page' : undefined}>
          {tabs[tab].title}
        </Link>
      ))}
    </nav>
  );
}
