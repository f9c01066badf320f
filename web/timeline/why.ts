// What the drawer says of a box of the picture, or of anything that "Why?" was asked of.
import type { Evidence, Timeline } from '../../data/model/document.js';
import { uniqueBy } from '../../data/model/lists.js';
import type { Subject } from '../../data/model/subject.js';
import type { SubjectState, Why } from '../../data/model/why.js';
import { capitalized, clipped } from '../../data/model/words.js';
import { called } from '../../data/present/health.js';
import { boxIn, subjectAsked, tiersOf, whyId, type Box } from '../../data/present/layout/picture.js';
import { cluesOf, isHindsight, leadingWay, whyIn } from '../../data/present/way.js';
import { topicOf } from '../../data/present/wording.js';
import { optionsOf, request } from '../common/api.js';
import { button, h, type Child } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import { ask, picture } from './picture.js';
import type { Scene } from './scene.js';

type Told = [about: Child[], evidence: Evidence[]];

const MOST_LINES = 3;
const MOST_LISTED = 100;

function ofBox(scene: Scene, { look, name, status, things, evidence }: Box): Told {
  const { timeline } = scene;
  const awaited = leadingWay(timeline)?.awaited;
  if (look === 'awaited')
    return [
      [h('h2', {}, name), h('p', {}, `The ${topicOf(timeline)} was waiting for ${awaited?.waitingFor}.`)],
      evidence,
    ];
  const item = (one: SubjectState): HTMLElement =>
    h(
      'li',
      {},
      button(called(one.subject), () => ask(scene, one.subject), { class: 'link' }),
      h('span', { class: 'faint' }, ` ${clipped(one.says ?? one.status ?? '', 200)}`),
    );
  const items = things.slice(0, MOST_LISTED).map(item);
  const rest = things.length > items.length && h('li', {}, `and ${things.length - items.length} more`);
  return [[h('h2', {}, `${name} ${status}`), h('ul', {}, ...items, rest)], evidence];
}

function then({ timeline, clock }: Scene, subject: Subject): string | false {
  const way = whyIn(timeline, subject) && leadingWay(timeline);
  return (
    way?.at != null &&
    isHindsight(timeline, way) &&
    `As it stood at ${clock.named(way.at)}, when the installer timed out. `
  );
}

function standing({ state, since, root, way }: Why, { clock, timeline }: Scene): string {
  if (state === 'unknown' && !root) return 'Nothing that was read says that it is unwell.';
  if (!root) return `It is well ${timeline.options.asOf ? 'at the moment replayed' : 'when the evidence ends'}.`;
  const own = {
    well: 'It calls itself well. ',
    unknown: '',
    unwell: `Unwell${since ? ` since ${clock.named(since)}` : ''}. `,
  };
  return own[state] + (way.length > 0 ? `Its trouble leads to ${called(root)}.` : 'Its trouble leads no further.');
}

function ofSubject(scene: Scene, why: Why): Told {
  const { subject, root, way, says, evidence } = why;
  const lines = cluesOf(root, why.clues).slice(0, MOST_LINES);
  const last = way.at(-1) ?? why;
  const cited = [...evidence, ...lines.flatMap((line) => line.evidence.slice(0, 1)), ...last.evidence];
  const line = lines[0]?.text ?? last.says;
  return [
    [
      h('h2', {}, capitalized(called(subject))),
      h('p', {}, then(scene, subject), standing(why, scene)),
      way.length > 0 && says && h('samp', { class: 'said' }, says),
      way.length > 0 && picture(scene, tiersOf(why)),
      root && (line ? h('samp', { class: 'said' }, line) : h('p', { class: 'faint' }, 'It does not say why.')),
    ],
    uniqueBy(cited, ({ file, line, pointer, text }) => JSON.stringify([file, line, pointer, text])),
  ];
}

const answers = new WeakMap<Timeline, Map<string, Why>>();

/** One answer is also that for each step of its way. */
async function fetchWhy(
  { install, view }: Scene,
  subject: Subject,
  into: Map<string, Why>,
  signal: AbortSignal,
): Promise<Why> {
  const question = { ...optionsOf(view), subject: `${subject.kind}/${subject.name}`, namespace: subject.namespace };
  const why = (await (await request(`installs/${install?.id}/why`, question, { signal })).json()) as Why;
  const { root, clues, way } = why;
  way.forEach((step, index) => into.set(whyId(step.subject), { ...step, way: way.slice(index + 1), root, clues }));
  into.set(whyId(subject), why);
  return why;
}

/** `redraw` is called once the server has answered, where the document cannot. */
export function chosenWhy(scene: Scene, redraw: () => void): Told | undefined {
  const { timeline, address, install } = scene;
  const { sel = '' } = address.view;
  const [subject, box] = [subjectAsked(sel), boxIn(timeline, sel)];
  if (!subject) return box && ofBox(scene, box);
  const known = answers.get(timeline) ?? new Map<string, Why>();
  answers.set(timeline, known);
  const why = whyIn(timeline, subject) ?? known.get(sel);
  if (why || !install) return why && ofSubject(scene, why);

  const loader = new Loader(address.left);
  loader.run(async (signal) => {
    const { root, clues, evidence } = await fetchWhy(scene, subject, known, signal);
    if (address.view.sel !== sel) return;
    redraw();
    const cited = cluesOf(root, clues)[0]?.evidence ?? evidence;
    if (address.view.panel === 'evidence' && !address.view.file) scene.choose(sel, cited, {}, 'replace');
  });
  return [[h('h2', {}, capitalized(called(subject))), loader.status], []];
}
