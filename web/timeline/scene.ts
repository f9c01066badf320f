// One install as the user is looking at it: the address, read into the things that the chart and the drawer need.
import type { Change } from '../../data/model/change.js';
import type { Evidence, Finding, Timeline } from '../../data/model/document.js';
import { NO_REPLAY } from '../../data/model/names.js';
import { MINUTE, toIso, type EpochMs } from '../../data/model/stamp.js';
import { clockOf, type Clock } from '../../data/present/clock.js';
import { UTC, type TimeStyle } from '../../data/present/layout/axis.js';
import { isTroubleLater, lastHours, padded, type Range } from '../../data/present/layout/ranges.js';
import { chartRange, layoutRows, type Row, type RowOptions } from '../../data/present/layout/rows.js';
import { findingId, spotFor, spotOf, spotsOfChoice, type Spot } from '../../data/present/layout/selection.js';
import { foldedAtFirst } from '../../data/present/update/choice.js';
import type { Address, Step, View, ViewKey } from '../common/address.js';
import { fetchInstall, fetchTimeline, type Install } from '../common/api.js';
import { keptBy, opening } from '../drawer/tabs.js';
import { anchorOf, lineView, periodView, rangeOf, rangeView, written, type Opened } from './views.js';

/** An empty value would drop out of the address, and leave folded what is so at first. */
const NONE_FOLDED = 'none';

const LOCAL: TimeStyle = {
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  offset: (time) => -new Date(time).getTimezoneOffset(),
};

const aboutMoment = (time: EpochMs): Range => ({ from: time - MINUTE / 2, to: time + MINUTE / 2 });

export class Scene {
  /** Every row, whatever is folded or filtered. */
  allRows: Row[] = [];
  private ofInstall: Range | undefined;
  /** Counts the timelines that it has shown. */
  edition = 0;
  /** Set by the pane that shows it. */
  opened: Opened | undefined;
  private asked = 0;
  private shown?: { key: string; rows: Row[] };
  /** By the first timeline, so that a newer one folds nothing away under the reader. */
  private readonly foldedAtFirst: string[];
  private readonly isRecentAtFirst: boolean;
  private readonly keepers: (() => () => void)[] = [];

  /** `install` is undefined in an HTML export and in a draft. */
  constructor(
    readonly address: Address,
    public timeline: Timeline,
    public install: Install | undefined,
    readonly isDraft = false,
  ) {
    this.foldedAtFirst = foldedAtFirst(timeline);
    this.isRecentAtFirst = isTroubleLater(timeline);
    this.layOut();
  }

  private layOut(): void {
    this.allRows = layoutRows(this.timeline, { withPods: true, withRoot: true });
    this.ofInstall = chartRange(this.timeline, this.allRows);
    this.edition++;
  }

  /** As `Address.watch`, for what is drawn from the timeline: it is also called when there is a newer one. */
  watch(keys: readonly ViewKey[], listener: (view: View) => void): void {
    this.address.watch(keys, listener, () => this.edition);
  }

  /** `note` is called before a newer timeline is shown, and what it returns is called after. */
  keep(note: () => () => void): void {
    this.keepers.push(note);
  }

  /**
   * Fetches the timeline again and shows it in place, unless it `isHeld` when it arrives. View, scroll, selection and
   * the drawer's lists stay as they are.
   */
  async refresh(isHeld?: () => boolean): Promise<void> {
    if (!this.install) return;
    const [{ id }, turn] = [this.install, ++this.asked];
    const [timeline, install] = await Promise.all([fetchTimeline(id, this.view), fetchInstall(id)]);
    if (turn !== this.asked || this.address.left.aborted || isHeld?.()) return;
    if (JSON.stringify([timeline, install]) === JSON.stringify([this.timeline, this.install])) return;
    this.inPlace(() => {
      [this.timeline, this.install] = [timeline, install];
      this.layOut();
      this.address.notify();
    });
  }

  /** Makes a change that would otherwise move what is being read. */
  inPlace(change: () => void): void {
    const restorers = this.keepers.map((note) => note());
    change();
    for (const restore of restorers) restore();
  }

  get view(): View {
    return this.address.view;
  }

  /** The id to ask for log text with, if there is any. */
  get logs(): string | undefined {
    return this.install?.hasLogText ? this.install.id : undefined;
  }

  /** The `asOf` that shows all of it. An export that was made in a replay opens in that replay. */
  get noReplay(): string | undefined {
    return this.install && !this.install.options.asOf ? undefined : NO_REPLAY;
  }

  get hasPods(): boolean {
    return (this.timeline.pods ?? []).length > 0;
  }

  get hasSettings(): boolean {
    return Object.keys(this.timeline.settings?.evidence ?? {}).length > 0;
  }

  get hasChanges(): boolean {
    return (this.timeline.changes ?? []).length > 0;
  }

  /** Set while the chart shows the last hours before the capture, in place of the install. */
  get recent(): Range | undefined {
    const isOn = this.view.recent ? this.view.recent !== '0' : this.isRecentAtFirst;
    return (isOn && lastHours(this.timeline)) || undefined;
  }

  /** The view with the last hours shown, or else the install. */
  showingRecent(isOn: boolean): View {
    const recent = isOn === this.isRecentAtFirst ? undefined : isOn ? '1' : '0';
    return { recent, from: undefined, to: undefined, lane: undefined };
  }

  /** Undefined if nothing has a time, and then there is no chart. */
  get whole(): Range | undefined {
    return this.ofInstall && (this.recent ?? this.ofInstall);
  }

  get range(): Range {
    return rangeOf(this.view.from, this.view.to) ?? this.whole ?? { from: 0, to: MINUTE };
  }

  /** The period of the tab that is shown, or else the range that was dragged on the axis. */
  get span(): Range | undefined {
    return rangeOf(...((this.view.period ?? this.view.range)?.split(',') ?? []));
  }

  get cursor(): EpochMs | undefined {
    return Date.parse(this.view.cursor ?? '') || undefined;
  }

  get folded(): string[] {
    return this.view.fold?.split(',').filter((phase) => phase !== NONE_FOLDED) ?? this.foldedUnasked;
  }

  /** What a filter finds is not folded away. */
  private get foldedUnasked(): string[] {
    return this.view.filter ? [] : this.foldedAtFirst;
  }

  /** The view with this phase folded or not, and the others as they are. */
  folding(phase: string | null, isFolded: boolean): View {
    const folded = [...this.folded.filter((one) => one !== phase), ...(isFolded ? [phase] : [])].join(',');
    return { fold: folded === this.foldedUnasked.join(',') ? undefined : folded || NONE_FOLDED };
  }

  get style(): TimeStyle {
    if (this.view.time === 'local') return LOCAL;
    return this.view.time === 'elapsed' ? { zero: Date.parse(this.timeline.install.start ?? '') || 0 } : UTC;
  }

  get finding(): Finding | undefined {
    return this.findingOf(this.view.sel);
  }

  private findingOf(id: string | undefined): Finding | undefined {
    return this.timeline.findings.find((finding) => findingId(finding) === id);
  }

  /** The marks that show something, which may be a mark, a finding or a box of the picture. */
  private spotsOf(id: string | undefined, rows: Row[]): Spot[] {
    const finding = this.findingOf(id);
    const spot = finding ? spotFor(rows, finding) : spotOf(rows, id);
    return spot ? [spot] : spotsOfChoice(this.timeline, rows, id);
  }

  /** Of what is chosen. A filter gives a pod a row of its own, so for a mark the rows that are shown come first. */
  get spots(): Spot[] {
    const shown = this.finding ? [] : this.spotsOf(this.view.sel, this.rows());
    return shown.length > 0 ? shown : this.spotsOf(this.view.sel, this.allRows);
  }

  get spot(): Spot | undefined {
    return this.spots[0];
  }

  /** The period of whatever is chosen. */
  get chosenPeriod(): Range | undefined {
    const { since, until } = this.finding ?? {};
    return since ? { from: Date.parse(since), to: Date.parse(until ?? since) } : this.spot?.mark;
  }

  get clock(): Clock {
    return clockOf(this.timeline, this.style);
  }

  rows(): Row[] {
    const options: RowOptions = {
      folded: this.folded,
      filter: this.view.filter,
      withPods: true,
      withRoot: true,
      period: this.recent ? 'last-hours' : 'install',
      problemsOnly: Boolean(this.view.problems),
    };
    const key = JSON.stringify([this.edition, options]);
    if (this.shown?.key !== key) this.shown = { key, rows: layoutRows(this.timeline, options) };
    return this.shown.rows;
  }

  /** Whether the drawer can show it in its place: a line in its log, or a field in its object. */
  canOpen({ line, pointer }: Evidence): boolean {
    return Boolean(line ? this.logs : pointer && this.install);
  }

  /** Shows a tab of the drawer with no filter on and nothing open, or closes the drawer. */
  open(panel: string | undefined, also: View = {}, step?: Step): void {
    this.address.change({ ...opening(this.view, panel), ...also }, step);
  }

  /** Shows a tab as it was left. */
  returnTo(panel: string): void {
    if (panel !== this.view.panel) this.open(panel, keptBy(this.view, panel));
  }

  /** A range or a moment was chosen on the axis. Every tab that is about a time is now about that one. */
  pick(time: Range | EpochMs): void {
    const { view } = this;
    const isMoment = typeof time === 'number';
    const panel = view.panel === 'around' ? 'around' : isMoment ? 'moment' : this.install && 'errors';
    this.address.change({
      ...opening(view, panel, ['errors', 'around']),
      ...(panel === view.panel && { source: view.source, node: view.node, level: view.level }),
      ...(isMoment ? { cursor: toIso(time), range: undefined } : { cursor: undefined, range: written(time) }),
    });
  }

  /** The first line that can be shown in its log; failing that, the first object. */
  firstOpened(evidence: Evidence[]): Evidence | undefined {
    const openable = evidence.filter((one) => this.canOpen(one));
    return openable.find(({ line }) => line) ?? openable[0];
  }

  choose(id: string, evidence: Evidence[], also: View = {}, step?: Step): void {
    this.open('evidence', { sel: id, ...lineView(this.firstOpened(evidence)), ...also }, step);
  }

  /** The same, from outside the chart: whatever hides its mark is undone. */
  chooseInChart(id: string, evidence: Evidence[]): void {
    const spots = this.spotsOf(id, this.allRows);
    const shown = spots.find(({ row }) => this.rows().some(({ id }) => id === row.id));
    const spot = shown ?? spots[0];
    if (!spot || shown) return this.choose(id, evidence, shown && this.showing(shown.mark));
    const isEarlier = this.recent !== undefined && spot.mark.to <= this.recent.from;
    this.choose(id, evidence, {
      ...this.folding(spot.row.phase, false),
      filter: undefined,
      problems: undefined,
      ...(isEarlier ? this.showingRecent(false) : this.showing(spot.mark)),
    });
  }

  /** The view in which a change is in sight and chosen. */
  showingChange({ at, evidence }: Change): View {
    const [time, later] = [Date.parse(at), lastHours(this.timeline)];
    const marks = this.allRows.flatMap(({ kind, marks }) => (kind === 'change' ? marks : []));
    const sel = marks.find((mark) => mark.start === at && mark.evidence[0]?.pointer === evidence[0]?.pointer)?.id;
    const moment = { from: time, to: time };
    if (this.recent || !later || time <= (this.ofInstall?.to ?? time)) return { sel, ...this.showing(moment) };
    return { sel, ...this.showingRecent(true), ...this.showing(moment, later) };
  }

  chooseChange(change: Change): void {
    const view = this.showingChange(change);
    this.choose(view.sel ?? '', change.evidence, view);
  }

  /** The least change of range that brings a period into view. */
  showing({ from, to }: Range, range = this.range): View {
    if (to >= range.from && from <= range.to) return {};
    const half = (range.to - range.from) / 2;
    return rangeView(
      to - from > 2 * half ? padded(from, to, 0.1) : { from: (from + to) / 2 - half, to: (from + to) / 2 + half },
    );
  }

  toggleFold(phase: string): void {
    this.address.change(this.folding(phase, !this.folded.includes(phase)));
  }

  /** "What else happened then?" of what is being read. A mark of a host is read on that host first. */
  lookAround(): void {
    const period = this.chosenPeriod;
    if (this.view.file && !(period && this.view.panel === 'evidence')) return this.lookAroundOpened();
    if (!period || !this.logs) return;
    const subjects = this.finding?.subjects ??
      this.timeline.criticalPath.find(
        ({ start }) => start === this.spot?.mark.start && this.spot.row.kind === 'critical-path',
      )?.subjects ?? [this.spot?.row.label];
    const node = this.timeline.nodes.find(({ name }) => subjects.includes(name))?.name;
    const around = period.to > period.from ? period : aboutMoment(period.from);
    this.open('around', { ...periodView(around), node });
  }

  /** The same of the line or Event that is open, which is then shown among its neighbours from all logs. */
  lookAroundOpened(): void {
    const { opened, logs } = this;
    if (opened && logs) this.open('around', { ...periodView(aboutMoment(opened.time)), anchor: anchorOf(opened) });
  }
}
