import { createHash } from 'node:crypto';
import type { InstallEvent } from '../../../data/model/vocabulary.js';
import { parseCutJson } from '../../grammars/cut-json.js';
import { maskedObjectsOf, maskObjects } from '../../grammars/object-masking.js';
import { checkSize, isAsOcWrites, jsonPiece, lastObjectStart, objectsOf } from '../../grammars/object-text.js';
import { plainBytes } from '../../grammars/plain.js';
import { joined } from '../../sources/chunks.js';
import { enforce } from '../../sources/limits.js';
import type { ReadContext } from '../context.js';
import { NOTHING, type FileReader, type FileReading, type TextSink } from '../file-reader.js';
import { Documents } from './documents.js';
import { Field, type ObjectReader } from './fields.js';

/** JSON objects are masked and kept in runs of about this size. */
const RUN_SIZE = 256 * 1024;
/** etcd's ids have more digits than a number holds. */
const LONG_NUMBER = /(\w": ?)(\d{16,20})(?=\s*[,}])/g;

/** Reads a file of objects, YAML or JSON. Its events come from the masked text that is kept, so they can be made again. */
export class ObjectFile implements FileReader {
  readonly documents: Documents;
  private readonly hash = createHash('sha1');
  private readonly matches: InstallEvent[] = [];
  private pending: Buffer[] = [];
  private pendingSize = 0;
  private isJson: boolean | undefined;

  /** `route` is unset for a file whose path says nothing. */
  constructor(
    private readonly path: string,
    private readonly route: { reader?: ObjectReader } | undefined,
    private readonly context: ReadContext,
    private readonly keep: TextSink,
  ) {
    this.documents = new Documents(path, context, route !== undefined, route?.reader);
  }

  push(bytes: Buffer): void {
    const plain = plainBytes(bytes);
    this.hash.update(plain);
    this.isJson ??= /^\s*[[{]/.test(plain.toString('latin1', 0, 64));
    // The block before may have ended within an object, and only now is there more to add to it.
    const last = this.isJson ? undefined : this.pending.pop();
    const cut = last ? lastObjectStart(last) : -1;
    if (last && cut > 0) {
      this.addYaml(joined([...this.pending, last.subarray(0, cut)]));
      [this.pending, this.pendingSize] = [[], last.length - cut];
    }
    this.pending.push(...(last ? [last.subarray(Math.max(0, cut))] : []), plain);
    // A block of YAML may hold many objects, so it counts only once another has followed it.
    enforce(this.context.limits, 'documentSize', this.pendingSize + (this.isJson ? plain.length : 0), this.path);
    this.pendingSize += plain.length;
  }

  end(): FileReading {
    const rest = joined(this.pending);
    if (this.isJson) this.addJson(rest.toString());
    else if (rest.length > 0) this.addYaml(rest);
    const { documents } = this;
    return {
      hash: this.hash.digest('hex'),
      reader: documents.reader,
      lines: 0,
      events: [...documents.events(), ...this.matches],
    };
  }

  /** False if none of it parses. */
  addJson(text: string): boolean {
    const { documents, context, keep } = this;
    const asObjects = this.route?.reader?.asObjects;
    const isWanted = keep !== undefined && (asObjects !== undefined || context.wants.objects(() => text));
    if (documents.isIdle && !isWanted) return (keep?.({ text: NOTHING }), true);
    let objects: unknown[] = [];
    const parses = (parse: (text: string) => unknown): boolean =>
      documents.attempt(() => {
        const value = parse(asObjects ? text.replace(LONG_NUMBER, '$1"$2"') : text);
        checkSize(value, Infinity);
        objects = asObjects ? asObjects(new Field(value), this.path) : objectsOf(value);
      });
    if (!parses(JSON.parse) && !parses(parseCutJson)) return false;
    const masked = objects.flatMap(maskedObjectsOf);
    let run = '';
    for (const [index, object] of (keep ?? context.team) ? masked.entries() : []) {
      if ((run += jsonPiece(object)).length < RUN_SIZE && index < masked.length - 1) continue;
      this.pass(Buffer.from(run), run);
      run = '';
    }
    return !masked.map((object) => documents.addParsed(object)).includes(false);
  }

  /** Takes whole objects. False if one that was worth parsing does not parse. */
  addYaml(bytes: Buffer): boolean {
    const { documents, context, keep } = this;
    const written = bytes.toString();
    const admit = (piece: string): void => documents.admit(piece);
    // Of text that is not kept, only the few objects that say something have to be masked.
    if (!(keep && context.wants.objects(() => written)) && !context.team && this.route && isAsOcWrites(written)) {
      keep?.({ text: NOTHING });
      return documents.addText(written, (piece) => maskObjects(Buffer.from(piece), admit, piece).toString());
    }
    const masked = maskObjects(bytes, admit, written);
    const text = masked === bytes ? written : masked.toString();
    this.pass(masked, text);
    return documents.addText(text);
  }

  /** Hands a masked run on. */
  private pass(bytes: Buffer, text: string): void {
    this.keep?.({ text: bytes });
    for (const match of this.context.team?.inObjects(text) ?? []) this.matches.push(match);
  }
}
