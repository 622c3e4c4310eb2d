const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
const RULER_SIZE = 12;

export function textWidth(text: string, size: number): number {
  if (!ruler.font.includes(`${RULER_SIZE}px`))
    ruler.font = `${RULER_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return (ruler.measureText(text).width * size) / RULER_SIZE;
}

export function shortened(text: string, size: number, room: number): string {
  if (textWidth(text, size) <= room) return text;
  // No letter is narrower than a sixth of its size, so the rest of a long text need not be measured.
  const letters = [...text].slice(0, Math.ceil((6 * room) / size));
  while (letters.length > 1 && textWidth(`${letters.join('')}…`, size) > room) letters.pop();
  return `${letters.join('').trimEnd()}…`;
}

/** One line, or two where it is too wide. */
export function wrapped(text: string, size: number, room: number): string[] {
  const words = text.split(' ');
  let taken = 1;
  while (taken < words.length && textWidth(words.slice(0, taken + 1).join(' '), size) <= room) taken++;
  return [words.slice(0, taken), words.slice(taken)]
    .filter((line) => line.length > 0)
    .map((line) => shortened(line.join(' '), size, room));
}
