import type { SVGAttributes } from 'react';

/** Makes a mark of a drawing behave as a button. */
export function pressable(label: string, pressed: boolean, act: () => void): SVGAttributes<SVGElement> {
  return {
    role: 'button',
    tabIndex: 0,
    'aria-label': label,
    'aria-pressed': pressed,
    onClick: act,
    onKeyDown(event): void {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      act();
    },
  };
}

/** For marks too many to tab through, which the keyboard reaches through a list beside the drawing. */
export function clickable(act: () => void): SVGAttributes<SVGElement> {
  return { cursor: 'pointer', onClick: act };
}
