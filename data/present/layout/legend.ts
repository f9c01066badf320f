// What each mark means. A legend lists only what is drawn, so that it can explain all of that and stay short.
import { diamond, path, rect, type Shape } from './shapes.js';

export const SWATCH = { width: 18, height: 12 };

export interface LegendEntry {
  name: string;
  /** The classes of the shapes that it explains. */
  looks: string[];
  swatch: Shape;
}

const box = (name: string, ...looks: [string, ...string[]]): LegendEntry => ({
  name,
  looks,
  swatch: rect(looks[0], 0.5, 0.5, SWATCH.width - 1, SWATCH.height - 1),
});
const line = (name: string, look: string, d: string): LegendEntry => ({ name, looks: [look], swatch: path(look, d) });
const [DIAMOND, UPRIGHT] = [diamond(12, 6, 5), 'M13 0v12'];

const LEGEND: LegendEntry[] = [
  line('Milestone', 'milestone', DIAMOND),
  line('Milestone, time not exact', 'milestone bounded', DIAMOND),
  box('Phase done', 'phase-done'),
  box('Phase stalled', 'phase-stalled'),
  box('Working', 'working', 'phase-running'),
  box('Waiting', 'waiting', 'phase-blocked'),
  box('Available', 'available'),
  box('Progressing', 'progressing'),
  box('Degraded or slow', 'degraded'),
  box('Failing or timed out', 'unavailable', 'timed-out'),
  box('Not known', 'unknown'),
  { name: 'One event', looks: ['event'], swatch: path('working', DIAMOND) },
  box('No progress', 'gap-stall', 'band-stall'),
  box('No progress to the end', 'gap-error'),
  box('Host logged nothing', 'gap-silence'),
  box('No evidence', 'band-unobserved', 'gap-unobserved'),
  box('Time allowed', 'allowance'),
  line('Deadline', 'deadline', UPRIGHT),
  line('Deadline missed', 'missed', UPRIGHT),
  line('Trouble first seen', 'onset', UPRIGHT),
  line('Began then or earlier', 'bound', 'M16 0l-7 6l7 6z'),
  line('Had not ended', 'open', 'M11 2l4 4l-4 4'),
  box('Chosen range', 'span'),
  line('Time cursor', 'cursor', UPRIGHT),
  line('The open log line', 'open-line', UPRIGHT),
  line('Search hit', 'hits', UPRIGHT),
];

/** A mark with no length has the colour of its state and a shape of its own, and the shape is what needs a word. */
function lookOf({ tag, attributes }: Shape): string {
  const look = String(attributes.class);
  return tag === 'path' && look.startsWith('mark ') ? 'event' : look.replace(/^mark | selected$/g, '');
}

export function legendOf(shapes: Shape[]): LegendEntry[] {
  const drawn = new Set(shapes.map(lookOf));
  return LEGEND.filter(({ looks }) => looks.some((look) => drawn.has(look)));
}
