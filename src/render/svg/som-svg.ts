import type { Grid } from '../../analysis/maps/som/grid.ts';
import type { Som } from '../../analysis/maps/som/som.ts';
import { plural } from '../../corpus/text.ts';
import type { Subject } from '../figure.ts';
import { element, xmlText } from '../xml.ts';
import { colourGroups, INK, LIGHT } from './colours.ts';
import { Labels } from './labels.ts';
import { discs, labelMarks, type Mark, sizingByCount } from './marks.ts';
import { page } from './page.ts';
import { measured, rounded, shortened } from './text.ts';

type Position = [x: number, y: number];

const SHORTEST_SIDE = 640;
/** The page has this many times the area of the labels. */
const ROOM = 9;
/** As a share of the usual size. */
const SMALLEST_TYPE = 0.7;

/** Around a cell's centre, for cells that lie 1 apart. */
function cornersOf({ shape }: Grid): Position[] {
  const [count, first, radius] = shape === 'HEXAGONAL' ? [6, 1 / 6, Math.sqrt(1 / 3)] : [4, 1 / 4, Math.sqrt(1 / 2)];
  return Array.from({ length: count }, (_, k) => {
    const angle = Math.PI * (first + (2 * k) / count);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** The grid in pixels. */
class Board {
  private readonly corners: Position[];

  constructor(
    private readonly som: Som,
    readonly pitch: number,
  ) {
    this.corners = cornersOf(som.grid);
  }

  centre(cell: number): Position {
    return this.som.centres[cell].map((value) => value * this.pitch) as Position;
  }

  outline(cell: number): Position[] {
    const [x, y] = this.centre(cell);
    return this.corners.map(([dx, dy]) => [x + dx * this.pitch, y + dy * this.pitch]);
  }

  /** The side that two cells share. */
  border(cell: number, other: number): Position[] {
    const [x, y] = this.centre(other);
    return this.outline(cell).filter((corner) => Math.hypot(corner[0] - x, corner[1] - y) < 0.8 * this.pitch);
  }
}

function pathThrough(positions: readonly Position[]): string {
  return `M${positions.flat().map(rounded).join(' ')}`;
}

function marksByCell(marks: readonly Mark[], cells: Uint32Array): Map<number, Mark[]> {
  const byCell = new Map<number, Mark[]>();
  marks.forEach((mark, index) => void (byCell.get(cells[index])?.push(mark) ?? byCell.set(cells[index], [mark])));
  return byCell;
}

function lineHeight({ radius, text }: Mark): number {
  return 0.5 + Math.max(2 * radius, 1.2 * text.size);
}

function listHeight(marks: readonly Mark[]): number {
  return marks.reduce((sum, mark) => sum + lineHeight(mark), 0);
}

/** A lone item lies in the middle of its cell. Several make a list, in smaller type or more columns if need be. */
function arrange(marks: Mark[], [x, y]: Position, width: number, room: number): void {
  const columns = Math.ceil((SMALLEST_TYPE * listHeight(marks)) / room);
  const rows = Math.ceil(marks.length / columns);
  marks.sort((a, b) => b.value - a.value);
  for (let start = 0; start < marks.length; start += rows) {
    const list = marks.slice(start, start + rows);
    const shrink = Math.min(1, room / listHeight(list));
    for (const mark of list) {
      const { content, size, isBold } = mark.text;
      const fit = (0.92 * width - (marks.length > 1 ? mark.radius + 10 : 0)) / mark.text.width;
      mark.text = measured(content, size * Math.min(shrink, Math.max(SMALLEST_TYPE, fit)), isBold);
    }
    let top = y - listHeight(list) / 2;
    for (const mark of list) {
      mark.x = marks.length > 1 ? x + width * (start / rows / columns - 0.39) : x;
      mark.y = top + lineHeight(mark) / 2;
      top += lineHeight(mark);
    }
  }
}

export function somSvg(som: Som, subjects: readonly Subject[]): string {
  const { grid, cells, areas, sides, quantizationError, topographicError } = som;
  const { width, height } = grid;
  const all = [...Array(width * height).keys()];
  const areaOf = new Int32Array(all.length).fill(-1);
  areas.forEach((area, number) => {
    for (const cell of area.cells) areaOf[cell] = number;
  });
  const sizing = sizingByCount(subjects, 8);
  const marks = subjects.map(({ label }, index) => sizing.mark(index, label, 0, 0));
  // An item that lies in an area of its own name labels that area too.
  const isNamesake = (index: number): boolean => areas[areaOf[cells[index]]].index === index;
  marks.forEach((mark, index) => {
    if (isNamesake(index)) mark.text = measured(mark.text.content, mark.text.size, true);
  });
  const ink = marks.reduce((sum, { text }) => sum + 1.2 * text.width * text.size, 0);
  const byCell = marksByCell(marks, cells);
  const usable = grid.shape === 'HEXAGONAL' ? 0.78 : 0.92;
  const least = Math.max(Math.sqrt((ROOM * ink) / all.length), Math.min(160, SHORTEST_SIDE / Math.max(width, height)));
  const fullest = (SMALLEST_TYPE * Math.max(...Array.from(byCell.values(), listHeight))) / usable + 1;
  const board = new Board(som, Math.max(least, Math.min(1.4 * least, fullest)));
  for (const [cell, together] of byCell) arrange(together, board.centre(cell), board.pitch, usable * board.pitch);

  const labels = new Labels(marks);
  // Above or below a disc in the middle, a label strays least from its cell.
  labelMarks(labels, marks, (index, angle) =>
    byCell.get(cells[index])?.length === 1 ? Math.abs(Math.sin(angle)) : Math.cos(angle),
  );
  areas.forEach((area, number) => {
    if (areaOf[cells[area.index]] === number) return;
    const name = measured(`(${shortened(subjects[area.index].label)})`, 10.5, true);
    area.cells.some((cell) => labels.placeAt(...board.centre(cell), name));
  });

  const borders = sides.filter(([a, b]) => areaOf[a] !== areaOf[b]);
  const colours = colourGroups(
    areas.length,
    borders.map(([a, b]) => [areaOf[a], areaOf[b]]),
    LIGHT,
  );
  const fills = areas.map((area, number) =>
    element(
      'path',
      { d: area.cells.map((cell) => `${pathThrough(board.outline(cell))}z`).join(''), fill: colours[number] },
      element('title', {}, xmlText(subjects[area.index].label)),
    ),
  );
  const corners = [0, all.length - 1, Math.min(all.length, 2 * width) - 1].flatMap((cell) => board.outline(cell));
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const { minX, minY, maxX, maxY } = labels.bounds;
  return page({
    title: `A self-organizing map of ${plural(subjects.length, 'item')} on ${width} by ${height} cells`,
    bounds: {
      minX: Math.min(minX, ...xs),
      minY: Math.min(minY, ...ys),
      maxX: Math.max(maxX, ...xs),
      maxY: Math.max(maxY, ...ys),
    },
    omitted: labels.omitted,
    keys: [
      ...sizing.key(),
      { title: 'Bold: names the concept area around it' },
      { title: `Quantization error ${quantizationError.toFixed(3)}, topographic error ${topographicError.toFixed(3)}` },
    ],
    drawing: [
      element(
        'g',
        { class: 'areas', 'fill-opacity': 0.55, stroke: 'white', 'stroke-opacity': 0.5, 'stroke-width': 0.6 },
        fills,
      ),
      element('path', {
        d: borders.map(([a, b]) => pathThrough(board.border(a, b))).join(''),
        fill: 'none',
        stroke: 'white',
        'stroke-width': 2.5,
        'stroke-linecap': 'round',
      }),
      discs(marks, () => INK),
      ...labels.markup(),
    ],
  });
}
