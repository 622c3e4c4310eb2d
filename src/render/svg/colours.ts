/** Okabe and Ito's colours, which stay apart in every common kind of colour blindness. */
export const STRONG = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'];
/** Paul Tol's light scheme, made for filled cells under black text. */
export const LIGHT = ['#77aadd', '#eedd88', '#44bb99', '#ffaabb', '#99ddff', '#ee8866', '#bbcc33', '#dddddd'];

export const INK = '#1a1a1a';
export const GREY = '#777777';

/** A colour for each group, in their order. Once all are used they come again, but not for groups that touch. */
export function colourGroups(
  count: number,
  touching: Iterable<readonly [number, number]>,
  palette: readonly string[],
): string[] {
  const earlier = Array.from({ length: count }, () => new Set<number>());
  for (const [a, b] of touching) if (a !== b) earlier[Math.max(a, b)].add(Math.min(a, b));
  const uses = palette.map(() => 0);
  const chosen: number[] = [];
  for (const others of earlier) {
    const costs = [...uses];
    for (const other of others) costs[chosen[other]] += count;
    const colour = costs.indexOf(Math.min(...costs));
    uses[colour]++;
    chosen.push(colour);
  }
  return chosen.map((colour) => palette[colour]);
}
