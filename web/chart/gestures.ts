// Pan and zoom. The plain wheel is left to the page, which scrolls the lanes.
import { scaleLinear, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';
import { DAY, SECOND } from '../../data/model/stamp.js';
import type { Range } from '../../data/present/layout/ranges.js';
import type { Canvas } from './draw.js';

/** The visible period, which all of a page's strips share. */
export interface TimeWindow {
  range(): Range;
  /** `settled` once a gesture is over: only then is it worth a place in the history. */
  move(range: Range, settled: boolean): void;
}

const [SHORTEST, LONGEST] = [2 * SECOND, 4000 * DAY];
const isUsable = ({ from, to }: Range): boolean => to - from >= SHORTEST && to - from <= LONGEST;

export function zoomed(range: Range, factor: number): Range {
  const [middle, half] = [(range.from + range.to) / 2, (range.to - range.from) / 2 / factor];
  const wanted = { from: middle - half, to: middle + half };
  return isUsable(wanted) ? wanted : range;
}

export const panned = ({ from, to }: Range, share: number): Range => ({
  from: from + (to - from) * share,
  to: to + (to - from) * share,
});

/** Less than this, in pixels, is the wobble of a tap. */
const SWIPE = 10;

/**
 * Each finger keeps hold of the time that it landed on. Not D3's touch events, which take up-and-down from the page and
 * stop when the mark that was touched leaves the chart.
 */
function addFingers(plot: Canvas, visible: TimeWindow): void {
  const fingers = new Map<number, { x: number; landed: number; time: number }>();
  let [box, isMoving] = [new DOMRect(), false];
  const share = (x: number): number => (x - box.left) / box.width;
  const down = ({ pointerType, pointerId, clientX: x, currentTarget }: PointerEvent): void => {
    if (pointerType !== 'touch') return;
    box = (currentTarget as Element).getBoundingClientRect();
    fingers.set(pointerId, { x, landed: x, time: 0 });
    takeHold();
  };
  const takeHold = (): void => {
    const { from, to } = visible.range();
    for (const finger of fingers.values()) finger.time = from + share(finger.x) * (to - from);
  };
  const move = ({ pointerId, clientX }: PointerEvent): void => {
    const moved = fingers.get(pointerId);
    if (!moved) return;
    moved.x = clientX;
    isMoving ||= Math.abs(clientX - moved.landed) > SWIPE;
    const [first = moved, second] = fingers.values();
    const now = visible.range();
    const length = second ? (second.time - first.time) / (share(second.x) - share(first.x)) : now.to - now.from;
    const from = first.time - share(first.x) * length;
    if (isMoving && isUsable({ from, to: from + length })) visible.move({ from, to: from + length }, false);
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    fingers.delete(pointerId);
    takeHold();
    if (fingers.size > 0 || !isMoving) return;
    isMoving = false;
    visible.move(visible.range(), true);
  };
  plot.on('pointerdown.fingers', down).on('pointermove.fingers', move).on('pointerleave.fingers', lift);
}

export function addGestures(plot: Canvas, width: () => number, visible: TimeWindow): void {
  addFingers(plot, visible);
  let start = visible.range();
  type Zooming = D3ZoomEvent<SVGSVGElement, undefined>;
  const isGesture = (event: Event): boolean => {
    if (event instanceof WheelEvent) return event.ctrlKey || event.metaKey;
    return event instanceof MouseEvent && event.button === 0;
  };
  const behaviour = zoom<SVGSVGElement, undefined>()
    .filter(isGesture)
    .touchable(false)
    .clickDistance(4)
    // A pinch comes as many small turns of the wheel, a mouse's notch as one large one.
    .wheelDelta(({ deltaY, deltaMode }: WheelEvent) => -Math.max(-30, Math.min(30, deltaY * (deltaMode ? 30 : 1))) / 60)
    .on('start', () => (start = visible.range()))
    .on('zoom', ({ transform }: Zooming) => {
      const [from = 0, to = 0] = transform.rescaleX(scaleLinear([start.from, start.to], [0, width()])).domain();
      if (isUsable({ from, to })) visible.move({ from, to }, false);
    })
    .on('end', ({ transform }: Zooming) => {
      // Keys and links move the range too, so each gesture starts afresh from wherever it is.
      plot.property('__zoom', zoomIdentity);
      if (transform.k !== 1 || Math.abs(transform.x) > 0) visible.move(visible.range(), true);
    });

  let settling: ReturnType<typeof setTimeout> | undefined;
  const sideways = (event: WheelEvent): void => {
    const pixels = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY)
        ? event.deltaX
        : 0;
    if (!pixels || isGesture(event)) return;
    event.preventDefault();
    visible.move(panned(visible.range(), pixels / width()), false);
    clearTimeout(settling);
    settling = setTimeout(() => visible.move(visible.range(), true), 200);
  };
  plot.call(behaviour).on('dblclick.zoom', null).on('wheel.pan', sideways, { passive: false });
}

/** What a click opens may move or cover the chart, so it waits a moment for a second one. */
const SECOND_CLICK_MS = 250;

export function onClicks<T>(
  element: HTMLElement,
  targetOf: (event: Event) => T | undefined,
  { once, twice }: Record<'once' | 'twice', (target: T) => void>,
): void {
  element.addEventListener('click', (first) => {
    const target = targetOf(first);
    if (target === undefined) return;
    const waiting = setTimeout(() => once(target), SECOND_CLICK_MS);
    // On the window, because a slow second click lands on whatever the first has opened.
    const next = (event: MouseEvent): void => {
      if (event.detail !== 2) return;
      event.stopPropagation();
      clearTimeout(waiting);
      getSelection()?.removeAllRanges();
      twice(target);
    };
    addEventListener('click', next, { capture: true, once: true });
  });
}
