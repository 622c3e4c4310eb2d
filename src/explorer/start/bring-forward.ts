/** For a card that replaces the control which had the focus, perhaps below a long list of corpora. */
export function bringForward(card: HTMLElement | null): void {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: 'center' });
}
