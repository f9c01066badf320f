import yaml from 'js-yaml';
import { workloadOf } from '../../../data/model/subject.js';
import { faceValue, isoStamp } from '../../../data/model/stamp.js';
import { isAfter } from '../../../data/model/time.js';
import type { InstallEvent } from '../../../data/model/vocabulary.js';
import { parsePiece, piecesOf, UNPARSED, whyUnparsed } from '../../grammars/object-text.js';
import { enforce } from '../../sources/limits.js';
import type { ReadContext } from '../context.js';
import { Problems } from '../logs/problems.js';
import { addonReaders } from './addons.js';
import { alertReader } from './alerts.js';
import { clusterReaders, landmark } from './cluster.js';
import { badConditions, MAY_BE_TROUBLED } from './conditions.js';
import { connectivityReader } from './connectivity.js';
import { assistedReaders } from './controllers/assisted.js';
import { hiveReaders } from './controllers/hive.js';
import { hostedReaders } from './controllers/hosted.js';
import { imageBasedReader } from './controllers/image-based.js';
import { metalReader } from './controllers/metal.js';
import { etcdReader } from './etcd.js';
import { eventReader, lastSeenIn } from './events.js';
import { Field, finished, nameOf, type ObjectReader } from './fields.js';
import { changesOf, skimChanges } from './managers.js';
import { nodeReaders } from './nodes.js';
import { claimReader, podReader } from './pods.js';
import { readRecords } from './records.js';
import { withSettings } from './settings.js';
import { Snapshots } from './snapshots.js';
import { budgetReader, machineConfigNodeReader } from './updates.js';
import { watchRecordReader } from './watch-record.js';

export const OBJECT_READERS: ObjectReader[] = withSettings([
  eventReader,
  podReader,
  claimReader,
  ...clusterReaders,
  ...nodeReaders,
  ...addonReaders,
  ...hiveReaders,
  ...assistedReaders,
  ...hostedReaders,
  imageBasedReader,
  metalReader,
  budgetReader,
  alertReader,
  etcdReader,
  connectivityReader,
  machineConfigNodeReader,
  watchRecordReader,
]);

/** The kinds of which a cluster has few, and which show what it is and how far it got. Not Insights' earlier copies. */
export const isFew = (path: string, reader: ObjectReader | undefined): boolean =>
  reader !== undefined && reader !== podReader && reader !== eventReader && !path.includes('insights-data/');

/** Over half of a typical object, and of no use here: these fields are cut out before it is parsed. */
const UNUSED =
  /\n( {2,4})(?:managedFields|images|ownerReferences|providerSpec|source):(?:\n\1[- ] .*|\n(?=\n))+|\n {4}uid: [\da-f-]{36}(?=\n)/g;
const ALIAS = /(?<=^|[\s[,])\*[\w-]{1,64}(?=[ \t]*(?:$|[,\]}]))/gm;

/** Those that a controller stamps as it writes them. Others, such as an expiry, may lie ahead. */
const STAMPED = /\.last(?:Transition|Update|Heartbeat|Probe)Time$|\.lastUpdated$/;

/** Gathers the events of the objects in one file. */
export class Documents {
  reader: string;
  private readonly facts: InstallEvent[] = [];
  private readonly changes: InstallEvent[] = [];
  private readonly warnings = new Problems({ coarsens: true });
  private readonly snapshots: Snapshots;
  private period: [first: string, last: string] | undefined;
  /** The latest time in any status. A collector says itself when it ran, but for a paste this is all there is. */
  private captured: InstallEvent | undefined;
  /** Why some of it does not parse. */
  damage: string | undefined;
  private warned = 0;

  /**
   * `expected` is the kind that the file's path promises: Insights leaves `kind` out. `skims` is for a file that a
   * collector wrote, of which there are thousands.
   */
  constructor(
    private readonly path: string,
    private readonly context: ReadContext,
    private readonly skims: boolean,
    private readonly expected?: ObjectReader,
  ) {
    this.snapshots = new Snapshots(skims ? path : undefined);
    this.reader = expected === eventReader ? 'events' : 'objects';
  }

  /** Grows whenever an object says something. */
  get size(): number {
    return this.facts.length + this.warned;
  }

  /** Nothing in it is looked for but when it was written. */
  get isIdle(): boolean {
    return this.skims && this.context.textOnly && !isFew(this.path, this.expected);
  }

  /** An object that was JSON, masked. */
  addParsed(object: unknown): boolean {
    return this.attempt(() => this.add(object, true));
  }

  /** A run of whole objects. False if one of them does not parse. `masked` is for one that has not been masked yet. */
  addText(text: string, masked = (piece: string): string => piece): boolean {
    const { expected, isIdle } = this;
    // Without a reader of its kind, only a bad condition makes an object worth parsing.
    const isWorthIt = (yaml: string): boolean =>
      !this.skims || (!isIdle && (expected ? expected.worthParsing?.(yaml) !== false : MAY_BE_TROUBLED.test(yaml)));
    const isJson = text.startsWith('---\n{') || text.startsWith('---\n[');
    const skims = !isJson && !isIdle && expected !== eventReader;
    if (skims && this.skims) this.snapshots.skim(text);
    if (skims && expected !== podReader)
      for (const change of skimChanges(text, this.skims, masked)) this.changes.push(change);
    if (!isJson && !expected && !isWorthIt(text)) return true;
    if (expected?.ifNone && /^items: (?:\[\]|null)$/m.test(text)) this.facts.push(...expected.ifNone());
    const parsed = piecesOf(text).map((piece) => {
      enforce(this.context.limits, 'documentSize', piece.length, this.path);
      if (isJson) return this.attempt(() => this.add(parsePiece(piece), true));
      if (expected === eventReader) this.cover(lastSeenIn(piece));
      if (!isWorthIt(piece)) return true;
      this.admit(piece);
      const safe = masked(piece);
      return this.attempt(() => this.add(parsePiece(expected?.trim?.(safe) ?? safe.replace(UNUSED, ''))));
    });
    return !parsed.includes(false);
  }

  /** Refuses YAML that would be too costly to parse. */
  admit(piece: string): void {
    if (piece.includes('&') && /&\w/.test(piece))
      enforce(this.context.limits, 'aliases', piece.match(ALIAS)?.length ?? 0, this.path);
  }

  /** Runs something that parses. If it fails, the file is noted as damaged. */
  attempt(parse: () => void): boolean {
    try {
      parse();
      return true;
    } catch (error) {
      if (!(error instanceof yaml.YAMLException || error instanceof SyntaxError || error instanceof RangeError))
        throw error;
      this.damage ??= whyUnparsed(error);
      return false;
    }
  }

  /** `isWhole`: nothing was skimmed from it, or cut out of it. */
  private add(value: unknown, isWhole = false): void {
    const document = new Field(value);
    if (document.get(UNPARSED).text) throw new SyntaxError(document.get(UNPARSED).text);
    const records = Array.isArray(value) ? readRecords(document, this.path, this.context.findSigns) : null;
    if (records) {
      this.reader = records.reader;
      for (const event of records.events) this.facts.push(event);
      return;
    }
    const list = document.get('items');
    const listKind = document.get('kind').text.replace(/List$/, '');
    for (const object of list.value === undefined ? document.items : list.items)
      this.addObject(object, listKind, isWhole);
  }

  events(): InstallEvent[] {
    const events = [...this.facts, ...this.changes, ...this.warnings.events(), ...this.snapshots.events()];
    const [at, last] = this.period?.map(isoStamp) ?? [];
    if (at && last) events.push({ kind: 'coverage', at, last, text: '' });
    if (this.captured) events.push(this.captured);
    if (this.damage)
      events.push({
        kind: 'notice',
        code: 'damaged',
        message: `Part of this file is damaged (${this.damage}). The rest was used.`,
        at: null,
        text: '',
      });
    return events;
  }

  private cover(time: string | undefined): void {
    if (!time || !isoStamp(time)) return;
    const period = (this.period ??= [time, time]);
    if (time < period[0]) period[0] = time;
    if (time > period[1]) period[1] = time;
  }

  private noteTimes(status: Field): void {
    for (const field of status.texts()) {
      const { at, pointer = '' } = field.cited();
      if (
        at &&
        STAMPED.test(pointer) &&
        !isAfter(this.captured?.at ? faceValue(this.captured.at) : null, faceValue(at))
      )
        this.captured = field.dates(landmark('captured'));
    }
  }

  private addObject(object: Field, listKind: string, isWhole: boolean): void {
    const byShape = ({ knownBy }: ObjectReader): boolean =>
      knownBy !== undefined && object.get(...knownBy).value != null;
    const kind = object.get('kind').text || listKind || (this.expected ?? OBJECT_READERS.find(byShape))?.kind;
    const version = object.get('apiVersion').text;
    const reader = [...(this.expected ? [this.expected] : []), ...OBJECT_READERS].find(
      (known) => known.kind === kind && (!version || known.group.test(version)),
    );
    const name = object.get('metadata', 'name').text || object.get('ObjectMeta', 'name').text;
    if (!name && reader !== eventReader) return;
    // Insights keeps only some warnings, with no metadata, and those cover no period.
    if (reader === eventReader && name) this.cover(object.either('lastTimestamp', 'metadata.creationTimestamp').text);
    const about = nameOf(object, kind ?? 'Object');
    if (reader !== eventReader) this.snapshots.add(object, about);
    const named = object.named(name ? `${about.kind}/${name}` : about.kind);
    if (isWhole) this.changes.push(...changesOf(named, about.kind));
    if (!this.skims) this.noteTimes(named.get('status'));
    for (const draft of [
      ...(reader?.read(named, name, this.context.findSigns) ?? []),
      ...(reader?.ownConditions ? [] : badConditions(named, about)),
    ]) {
      const event = finished(draft, this.context.findSigns);
      const folded = event.kind === 'problem' && !event.standing && !event.count;
      this.warned += Number(folded);
      if (folded)
        this.warnings.add(
          { message: event.text, at: event.at, speaker: workloadOf(event.about?.name ?? ''), signs: event.signs },
          () => event,
        );
      else this.facts.push(event);
    }
  }
}
