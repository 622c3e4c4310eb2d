import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { visit } from '../state/address.ts';

/** A link within the explorer, which is followed without loading the page again. */
export function Link(props: ComponentProps<'a'> & { href: string }): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    visit(props.href);
  }
  return <a {...props} href={props.href} onClick={follow} />;
}
