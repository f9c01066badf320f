import { createReadStream, readFileSync, statSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Refusal } from '../../data/model/refusal.js';
import { metered, once, peek, type Chunks } from './chunks.js';
import { gunzip } from './gzip.js';
import { enforce, type Limits } from './limits.js';
import { lossOf, notRead, type Loss } from './loss.js';
import { inPartOrder, withPartsJoined } from './parts.js';
import { otherArchiveOf, packingOf } from './signatures.js';
import { SMALL, tarMembers, type Member } from './tar.js';

/** A path on disk (file or folder), or a named stream of bytes. `inFolder`: the name is its path within a folder. */
export type Input = string | { name: string; chunks: Chunks; inFolder?: boolean };

export interface Visitor {
  /** What follows is from another archive, folder or file than what came before. */
  nextInput?(): void;
  /** Why a member should be left unopened, if it should. */
  reasonToSkip(path: string): string | undefined;
  /** `isGiven`: it is an input itself, not one of the many in an archive or folder. */
  file(path: string, chunks: Chunks, isEmpty: boolean, isGiven: boolean): Promise<void>;
  /** Offered a small file that is all here. False has it come through `file` instead. */
  smallFile(path: string, bytes: Buffer): boolean;
  skipped(path: string, reason: string): void;
  /** Whether a folder's own name says something of the files in it, so that their paths must start with it. */
  isTelling(folder: string): boolean;
  lost(path: string, loss: Loss): void;
  /** Bytes taken from the input itself, before any unpacking. */
  progress(bytes: number): void;
}

interface Place {
  path: string;
  /** What the names of its members start with: nothing for an input, its own path for a nested archive. */
  prefix: string;
  depth: number;
}

/** A name is only ever a label. macOS and Linux spell accents differently, and Windows its separators. */
const tidy = (name: string): string =>
  (/[^ -[\]-~]/.test(name) ? name.normalize('NFC').replaceAll('\\', '/') : name).replace(/^(?:\.?\/)+/, '');

const fileChunks = (path: string): Chunks => ({
  [Symbol.asyncIterator]: () => (createReadStream(path, { highWaterMark: 2 ** 20 }) as Chunks)[Symbol.asyncIterator](),
});

/** A stream for each of thousands of files costs more than reading them. It is left to say what is wrong with one. */
function smallFileAt(path: string): Buffer | undefined {
  try {
    return statSync(path).size <= SMALL ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

type Given = Member & { inFolder?: boolean; folder?: string };

/** Streams as they come. Paths can wait, and are put in order so that the parts of a file follow one another. */
async function* given(inputs: Iterable<Input> | AsyncIterable<Input>): AsyncIterable<Given> {
  const paths: string[] = [];
  for await (const input of inputs) {
    if (typeof input === 'string') paths.push(input);
    else yield input;
  }
  for (const path of paths.sort((a, b) => inPartOrder(resolve(a), resolve(b)))) {
    const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
      throw new Refusal('unreadable', `${path}: ${error.code === 'ENOENT' ? 'no such file or folder' : error.message}`);
    });
    const name = resolve(path);
    yield found.isDirectory() ? { name, chunks: null, folder: name } : { name, chunks: fileChunks(path) };
  }
}

/** Visits every file in its inputs, through any packing, without writing one to disk. */
export class Walk {
  private files = 0;
  private unpacked = 0;
  /** Libraries wrap errors that pass through them. A refusal must not come out as mere damage. */
  private refusal: Refusal | undefined;

  constructor(
    private readonly visitor: Visitor,
    private readonly limits: Limits,
  ) {}

  async inputs(inputs: Iterable<Input> | AsyncIterable<Input>): Promise<void> {
    for await (const { name, chunks, inFolder, folder } of withPartsJoined(given(inputs))) {
      if (!inFolder) this.visitor.nextInput?.();
      const place = { path: basename(folder ?? name), prefix: '', depth: 0 };
      if (folder !== undefined) {
        const prefix = this.visitor.isTelling(place.path) ? `${place.path}/` : '';
        await this.members(withPartsJoined(this.folder(folder, '')), { ...place, prefix });
      } else if (inFolder) await this.members([{ name, chunks }], { ...place, path: name });
      else if (chunks) await this.top(basename(tidy(name)), chunks);
    }
  }

  private async top(path: string, chunks: Chunks): Promise<void> {
    const counted = metered(chunks, (bytes) => this.visitor.progress(bytes));
    await this.open(this.guarded(path, counted), { path, prefix: '', depth: 0 });
  }

  private async *folder(root: string, relative: string): AsyncIterable<Member> {
    const entries = await readdir(join(root, relative), { withFileTypes: true }).catch((error) => {
      this.damage(relative || basename(root), error);
      return [];
    });
    for (const entry of entries.sort((a, b) => inPartOrder(a.name, b.name))) {
      const name = join(relative, entry.name);
      if (entry.isDirectory()) yield* this.folder(root, name);
      else if (!entry.isFile()) yield { name, chunks: null };
      else yield this.fileAt(join(root, name), name);
    }
  }

  private fileAt(path: string, name: string): Member {
    const { visitor } = this;
    return {
      name,
      chunks: metered(fileChunks(path), (bytes) => visitor.progress(bytes)),
      // Only when it is asked for, since a file that is skipped is never opened.
      get whole() {
        const bytes = smallFileAt(path);
        return bytes && (visitor.progress(bytes.length), bytes);
      },
    };
  }

  private damage(path: string, error: unknown): void {
    if (error instanceof Refusal) this.refusal ??= error;
    if (this.refusal) throw this.refusal;
    this.visitor.lost(path, lossOf(error));
  }

  /** Ends early where the stream is damaged, so that what came before is still used. */
  private async *guarded<T>(path: string, source: AsyncIterable<T> | T[]): AsyncIterable<T> {
    try {
      yield* source;
    } catch (error) {
      this.damage(path, error);
    }
  }

  private count(path: string, bytes: number): void {
    enforce(this.limits, 'unpackedSize', (this.unpacked += bytes), path);
  }

  private unpacking(path: string, source: Chunks): Chunks {
    return this.guarded(
      path,
      metered(source, (bytes) => this.count(path, bytes)),
    );
  }

  private async members(members: AsyncIterable<Member> | Member[], place: Place): Promise<void> {
    for await (const member of this.guarded(place.path, members)) {
      const { name, chunks, unpacks } = member;
      const path = place.prefix + tidy(name);
      enforce(this.limits, 'files', ++this.files, place.path);
      const reason = chunks ? this.visitor.reasonToSkip(path) : 'a link';
      const whole = reason ? undefined : member.whole;
      if (reason) this.visitor.skipped(path, reason);
      else if (chunks && !(whole && !packingOf(whole) && this.visitor.smallFile(path, whole))) {
        const content = whole ? once(whole) : unpacks ? this.unpacking(path, chunks) : this.guarded(path, chunks);
        await this.open(content, { ...place, path, prefix: `${path}/` });
      }
    }
  }

  private async open(source: Chunks, place: Place): Promise<void> {
    const { path } = place;
    const { head, chunks, close } = await peek(source, 512);
    const packing = packingOf(head);
    if (!packing) {
      const other = otherArchiveOf(head);
      if (other) this.visitor.lost(path, notRead(other));
      else await this.visitor.file(path, chunks, head.length === 0, place.prefix === '');
      // A file that is left half-read would keep its decompressor.
      return close();
    }
    const inner = { ...place, depth: place.depth + 1 };
    enforce(this.limits, 'depth', inner.depth, path);
    if (packing === 'gzip') return this.open(this.unpacking(path, gunzip(chunks)), inner);
    if (packing === 'tar') return this.members(tarMembers(chunks), inner);
    const count = (bytes: number): void => this.count(path, bytes);
    if (packing === 'zip') {
      const { zipMembers } = await import('./zip.js');
      return this.members(withPartsJoined(zipMembers(chunks, this.limits.files, count)), inner);
    }
    const { decompressed, sevenZipMembers } = await import('./seven-zip.js');
    if (packing === '7z') return this.members(withPartsJoined(sevenZipMembers(chunks, count)), inner);
    return this.open(this.unpacking(path, decompressed(packing, chunks)), inner);
  }
}
