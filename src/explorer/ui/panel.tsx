import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  label: string;
  /** What is selected, if anything. */
  subject?: string;
  className?: string;
  children: ReactNode;
}

/** The details of a selection. On a narrow screen they lie below it, so a new one is scrolled to. */
export function Panel({ label, subject, className = 'panel', children }: Props): ReactNode {
  const panel = useRef<HTMLElement>(null);
  const last = useRef(subject);
  useEffect(() => {
    const element = panel.current;
    if (!element || subject === last.current) return;
    last.current = subject;
    element.scrollTo(0, 0);
    // The link that was followed may have gone with the panel's old content.
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
    if (subject && matchMedia('(max-width: 860px)').matches) element.scrollIntoView({ behavior: 'smooth' });
  }, [subject]);
  return (
    <section ref={panel} className={className} aria-label={label} tabIndex={-1}>
      {children}
    </section>
  );
}
