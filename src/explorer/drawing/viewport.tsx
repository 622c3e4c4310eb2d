import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useSize } from './use-size.ts';

export interface Frame {
  /** Pixels for one unit of the layout. */
  scale: number;
  /** The pixels from left to right that the whole picture may take. */
  span: [number, number];
}

interface Props {
  label: string;
  /** What must be in view at first. Another list starts afresh. */
  points: readonly { x: number; y: number }[];
  /** Pixels to keep free for labels. */
  margin?: { left: number; right: number; top: number; bottom: number };
  children(frame: Frame): ReactNode;
}

const PAN: Record<string, [number, number]> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};
const ZOOM: Record<string, number> = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };

function extent(values: readonly number[]): { middle: number; length: number } {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, length: most - least };
}

/**
 * Pans and zooms a drawing. A gesture only moves the finished picture, which the browser does without painting it.
 * When a zoom ends it is drawn again, so that marks and labels keep their size.
 */
export function Viewport({ label, points, margin, children }: Props): ReactNode {
  const [frame, { width, height }] = useSize();
  const layer = useRef<HTMLDivElement>(null);
  const [drawnZoom, setDrawnZoom] = useState(1);
  const [gestures] = useState(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.5, 40]).clickDistance(4));
  const target = () => select(frame.current as HTMLDivElement);

  useLayoutEffect(() => {
    const [element, moved] = [frame.current, layer.current];
    if (!element || !moved) return;
    const follow = (): void => {
      const { x, y, k } = zoomTransform(element);
      moved.style.transform = `translate(${x}px, ${y}px) scale(${k / drawnZoom})`;
    };
    follow();
    select(element).call(gestures.on('zoom', follow).on('end', () => setDrawnZoom(zoomTransform(element).k)));
  }, [frame, gestures, drawnZoom]);

  useLayoutEffect(() => {
    if (frame.current && points.length > 0) gestures.transform(select(frame.current), zoomIdentity);
  }, [frame, gestures, points]);

  const showAll = (): void => gestures.transform(target(), zoomIdentity);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [pan, factor] = [PAN[event.key], ZOOM[event.key]];
    if (pan) gestures.translateBy(target(), pan[0] / drawnZoom, pan[1] / drawnZoom);
    else if (factor) gestures.scaleBy(target(), factor);
    else if (event.key === '0') showAll();
    else return;
    event.preventDefault();
  }

  const side = Math.min(110, width / 10);
  const { left, right, top, bottom } = margin ?? { left: side, right: side, top: 44, bottom: 44 };
  const [across, down] = [extent(points.map(({ x }) => x)), extent(points.map(({ y }) => y))];
  const fitted = Math.min((width - left - right) / across.length, (height - top - bottom) / down.length);
  const scale = drawnZoom * (Number.isFinite(fitted) ? Math.max(fitted, 1e-9) : 1);
  const x = (drawnZoom * (width + left - right)) / 2 - across.middle * scale;
  const y = (drawnZoom * (height + top - bottom)) / 2 - down.middle * scale;

  return (
    <div className="viewport">
      <div
        ref={frame}
        className="frame"
        role="application"
        aria-label={`${label}. Arrow keys pan, plus and minus zoom, 0 fits.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is panned and zoomed by keys
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div ref={layer} className="layer">
          <svg className="drawing" width={width} height={height} role="img" aria-label={label}>
            {width > 0 && (
              <g transform={`translate(${x} ${y})`}>{children({ scale, span: [4 - x, drawnZoom * width - 4 - x] })}</g>
            )}
          </svg>
        </div>
      </div>
      <div className="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => gestures.scaleBy(target(), ZOOM['+'])}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => gestures.scaleBy(target(), ZOOM['-'])}>
          −
        </button>
        <button type="button" onClick={showAll}>
          Fit
        </button>
      </div>
    </div>
  );
}
