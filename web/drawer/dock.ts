// Where the drawer is and how large. That depends on the screen, so the browser keeps it and links do not.
import { drag, select, type D3DragEvent } from 'd3';
import { button, fill, h } from '../common/dom.js';

type Dock = 'bottom' | 'side';

/** In hundredths of the window. */
const USUAL: Record<Dock, number> = { bottom: 42, side: 42 };
const [LEAST, MOST, BY_KEY] = [15, 80, 4];
const GROWING: Record<string, number> = { ArrowUp: 1, ArrowLeft: 1, ArrowDown: -1, ArrowRight: -1 };

/** As in the style sheet. */
const phone = matchMedia('(width < 640px)');

const docked = (): Dock => (localStorage.getItem('drawer') === 'side' && !phone.matches ? 'side' : 'bottom');
const sizeOf = (dock: Dock): number => Number(localStorage.getItem(`drawer ${dock}`)) || USUAL[dock];

/** Down to where the page can be seen. */
export const drawerTop = (): number =>
  (docked() === 'bottom' && document.querySelector('.drawer:not([hidden])')?.getBoundingClientRect().top) ||
  innerHeight;

/** The edge to drag, and the button that moves the drawer between the bottom and the side. */
export function dockControls(): { grip: HTMLElement; mover: HTMLElement } {
  function show(): void {
    const dock = docked();
    document.body.dataset.dock = dock;
    document.body.style.setProperty('--drawer', `${sizeOf(dock)}${dock === 'side' ? 'vw' : 'vh'}`);
    grip.ariaOrientation = dock === 'side' ? 'vertical' : 'horizontal';
    grip.ariaValueNow = String(Math.round(sizeOf(dock)));
    fill(mover, dock === 'side' ? 'Dock at the bottom' : 'Dock at the side');
  }
  /** A narrower page has a taller verdict, which must not push the lanes away from someone who is among them. */
  function set(key: string, value: string): void {
    const lanesTop = (): number => document.querySelector('.lanes')?.getBoundingClientRect().top ?? 0;
    const before = lanesTop();
    localStorage.setItem(key, value);
    show();
    if (scrollY > 0) scrollBy(0, lanesTop() - before);
  }
  const resize = (size: number): void => set(`drawer ${docked()}`, String(Math.max(LEAST, Math.min(MOST, size))));
  const keydown = (event: KeyboardEvent): void => {
    const sign = GROWING[event.key];
    if (!sign) return;
    event.preventDefault();
    resize(sizeOf(docked()) + sign * BY_KEY);
  };
  const grip = h('div', {
    class: 'grip',
    role: 'separator',
    tabindex: 0,
    'aria-label': 'Size of the drawer',
    'aria-valuemin': LEAST,
    'aria-valuemax': MOST,
    title: 'Drag to resize',
    keydown,
  });
  const dragged = ({ dx, dy }: D3DragEvent<HTMLDivElement, unknown, unknown>): void =>
    resize(sizeOf(docked()) - 100 * (docked() === 'side' ? dx / innerWidth : dy / innerHeight));
  select(grip).call(drag<HTMLDivElement, unknown>().container(document.body).on('drag', dragged));
  const move = (): void => set('drawer', docked() === 'side' ? 'bottom' : 'side');
  const mover = button('', move, { class: 'link mover' });
  phone.onchange = show;
  show();
  return { grip, mover };
}
