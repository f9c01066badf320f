import type { Evidence } from '../../data/model/document.js';
import { podsUnder } from '../../data/present/layout/pod-rows.js';
import { describePlaced } from '../../data/present/layout/placed.js';
import { subjectAt } from '../../data/present/layout/selection.js';
import { findingPeriod, placeOf, STEP_RESULTS, whyOf } from '../../data/present/wording.js';
import { button, h, refill, type Child } from '../common/dom.js';
import { chosenClue } from '../timeline/clues.js';
import { chosenHealth } from '../timeline/health.js';
import type { Scene } from '../timeline/scene.js';
import { lineView, periodView } from '../timeline/views.js';
import { stepId } from '../timeline/untimed.js';
import { nextStep, tagOf } from '../timeline/findings.js';
import { whyButton } from '../timeline/picture.js';
import { chosenWhy } from '../timeline/why.js';
import { podTable } from './pods.js';

function quotation(scene: Scene, evidence: Evidence): HTMLElement {
  const open = (): void => scene.address.change(lineView(evidence));
  const title = evidence.file;
  const place = scene.canOpen(evidence)
    ? button(placeOf(evidence), open, { class: 'link', title })
    : h('span', { class: 'faint', title }, placeOf(evidence));
  return h('li', {}, place, h('pre', {}, evidence.text));
}

function chosen(scene: Scene, redraw: () => void): [about: Child[], evidence: Evidence[]] {
  const { finding, spot, clock, timeline, view } = scene;
  if (finding)
    return [
      [
        h(
          'p',
          {},
          tagOf(finding),
          ` ${finding.summary} `,
          h('span', { class: 'faint' }, findingPeriod(finding, clock)),
        ),
        nextStep(finding),
      ],
      finding.evidence,
    ];
  const asked = chosenWhy(scene, redraw);
  if (asked) return asked;
  const stood = chosenHealth(scene);
  if (stood) return [[h('h2', {}, stood.tag), h('p', {}, stood.text)], stood.evidence];
  const clued = chosenClue(scene);
  if (clued) return [[h('h2', {}, clued.title), h('p', { class: 'faint' }, whyOf(clued.clue))], clued.evidence];
  if (spot) {
    const { row, mark } = spot;
    const deadline = mark.deadline ? `. Deadline ${clock.time(mark.deadline)}` : '';
    const title =
      row.kind === 'phase' || row.kind === 'gaps' || row.kind === 'milestones' || mark.pod
        ? mark.label
        : `${row.label}: ${mark.label}`;
    return [
      [
        h('h2', {}, title),
        h('p', { class: 'faint' }, describePlaced(mark, clock) + deadline),
        mark.detail && h('p', {}, mark.detail),
      ],
      mark.evidence,
    ];
  }
  const step = timeline.steps.find((_, index) => stepId(index) === view.sel);
  return step
    ? [[h('h2', {}, `${step.label}: ${STEP_RESULTS[step.result]}`)], step.evidence]
    : [[h('p', {}, 'What was selected is not in this timeline any more.')], []];
}

export function evidencePanel(scene: Scene): HTMLElement {
  const element = h('div', { class: 'pane prose', tabindex: 0, role: 'group', 'aria-label': 'Evidence' });
  scene.address.watch(['sel'], () => (element.scrollTop = 0));
  const draw = (): void => {
    const [about, evidence] = chosen(scene, draw);
    const around = scene.logs && scene.chosenPeriod && button('What else happened then?', () => scene.lookAround());
    const { spot, finding, install } = scene;
    const period = scene.chosenPeriod;
    const errors =
      install &&
      period &&
      period.to > period.from &&
      button('What went wrong then?', () => scene.open('errors', periodView(period)));
    const pods = !spot || finding ? [] : spot.mark.pod ? [spot.mark.pod] : podsUnder(scene.timeline, spot.row);
    const why = spot?.mark.id === scene.view.sel && whyButton(scene, subjectAt(spot));
    const citedOnly =
      !scene.logs &&
      evidence.length > 0 &&
      h(
        'p',
        { class: 'faint' },
        scene.isDraft ? 'The rest comes when all is read.' : 'An export holds only the lines that it cites.',
      );
    refill(
      element,
      ...about,
      h('div', { class: 'inline questions' }, why, around, errors),
      h('ul', { class: 'quotes' }, ...evidence.map((one) => quotation(scene, one))),
      pods.length > 0 && podTable(scene, pods),
      citedOnly,
    );
  };
  scene.watch(['sel', 'time'], draw);
  return element;
}
