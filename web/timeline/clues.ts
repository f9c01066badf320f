// The clues, each with why it is there and the chain that leads down to it, and what was set aside.
import type { Clue, Evidence, Timeline } from '../../data/model/document.js';
import { linkName, whyOf } from '../../data/present/wording.js';
import { button, h } from '../common/dom.js';
import { listed } from './findings.js';
import type { Scene } from './scene.js';

interface Choice {
  id: string;
  title: string;
  clue: Clue;
  evidence: Evidence[];
}

/** A clue, and after it each link of its chain. */
const choicesOf = (clue: Clue, id: string, title: string): [Choice, ...Choice[]] => [
  { id, title, clue, evidence: clue.evidence },
  ...clue.chain.map((link, index) => ({
    id: `${id}/${index + 1}`,
    title: linkName(link),
    clue,
    evidence: link.evidence,
  })),
];

const clueChoices = ({ clues = [] }: Timeline): [Choice, ...Choice[]][] =>
  clues.map((clue, index) => choicesOf(clue, `clue/${index + 1}`, `Clue ${index + 1}`));
const asideChoices = ({ setAside = [] }: Timeline): [Choice, ...Choice[]][] =>
  setAside.map((clue, index) => choicesOf(clue, `aside/${index + 1}`, 'Set aside'));
const allChoices = (timeline: Timeline): Choice[] => [...clueChoices(timeline), ...asideChoices(timeline)].flat();

export const chosenClue = ({ timeline, view }: Scene): Choice | undefined =>
  allChoices(timeline).find(({ id }) => id === view.sel);

function item(scene: Scene, [own, ...links]: [Choice, ...Choice[]]): HTMLElement {
  const open =
    ({ id, evidence }: Choice) =>
    () =>
      scene.choose(id, evidence);
  const chain = links.flatMap((link, index) => [index > 0 && ' → ', button(link.title, open(link), { class: 'link' })]);
  return listed(
    own.id,
    [h('span', { class: 'tag' }, own.title), ' ', h('samp', {}, own.clue.text)],
    open(own),
    h('p', { class: 'why faint' }, whyOf(own.clue)),
    chain.length > 0 && h('p', { class: 'chain faint' }, 'From ', ...chain),
  );
}

export const clueItems = (scene: Scene): HTMLElement[] => clueChoices(scene.timeline).map((one) => item(scene, one));
export const asideItems = (scene: Scene): HTMLElement[] => asideChoices(scene.timeline).map((one) => item(scene, one));

/** The address names a clue by its rank, which more evidence may change. */
export function keepChosenClue(scene: Scene): void {
  scene.keep(() => {
    const before = chosenClue(scene);
    return () => {
      const same = allChoices(scene.timeline).filter(({ clue }) => clue.text === before?.clue.text);
      const now = same.find(({ title }) => title === before?.title) ?? same[0];
      if (before) scene.address.change({ sel: now?.id ?? 'clue/gone' }, 'replace');
    };
  });
}

export function baselineSwitch({ install, address, timeline }: Scene): HTMLElement | false {
  const isOn = timeline.options.baseline !== undefined;
  const change = (): void =>
    address.change({ baseline: isOn ? undefined : 'stored', sel: undefined, panel: undefined });
  const label = isOn
    ? 'Stop comparing with my healthy installs'
    : 'Rank lower what my stored healthy installs also log';
  return (
    install !== undefined &&
    (!isOn || address.view.baseline !== undefined) &&
    h('p', { class: 'why' }, button(label, change, { class: 'link' }))
  );
}
