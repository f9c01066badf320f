// Getting files from the user to the server, for a new install or for one that is stored.
import type { Timeline } from '../../data/model/document.js';
import { messageOf } from '../../data/model/refusal.js';
import { listOf } from '../../data/model/words.js';
import { linkTo } from './address.js';
import { button, fill, h, withCode } from './dom.js';
import { showDraft } from './drafts.js';
import { nameOf, send, type Picked, type Sent } from './sending.js';
import { announce, tray } from './tray.js';

async function filesUnder(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  for (;;) {
    // A hundred entries a call, until there are none.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const found = [...items].map(async (item) => {
    const [entry, content] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : content ? [{ path: content.name, content }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** With the files to send again, if the trouble may pass. */
interface Note {
  message: string;
  again?: Picked[];
}

/** What became of uploads, kept for the page that opens once the last of them is stored. */
const unread: Note[] = [];

const arrivals = new EventTarget();

/** Tells a page of uploads that were started on another one. */
export const onArrival = (listener: () => void, signal: AbortSignal): void =>
  arrivals.addEventListener('stored', listener, { signal });

export class Uploader {
  /** Progress, what is waiting, and why an upload was refused. */
  readonly status = h('div', { class: 'upload-status' }, ...this.alerts(unread.splice(0)));
  private readonly progress = h('div');
  private readonly waiting = h('div', { role: 'status' });
  private readonly queue: Picked[][] = [];
  private isSending = false;
  private endDraft: ((id: string | undefined) => boolean) | undefined;

  /** Without `into`, the first upload makes an install, and those that waited behind it join that one. */
  constructor(
    private readonly into: string | undefined,
    private readonly stored: (id: string) => void,
    private readonly left: AbortSignal,
  ) {
    left.addEventListener('abort', () => this.isSending && tray.append(this.status));
    this.takeDrops(left);
  }

  picker(label: string, what: 'files' | 'folder', look?: string): HTMLElement {
    const change = (): void => {
      this.send(
        [...(input.files ?? [])].map((content) => ({ path: content.webkitRelativePath || content.name, content })),
      );
      input.value = '';
    };
    const input = h('input', {
      type: 'file',
      hidden: true,
      multiple: true,
      webkitdirectory: what === 'folder',
      change,
    });
    return h(
      'span',
      {},
      input,
      button(label, () => input.click(), { class: look }),
    );
  }

  /** Anywhere in the window: a drop that misses its target would otherwise leave the page for the file. */
  private takeDrops(signal: AbortSignal): void {
    const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
    const show = (isOver: boolean): boolean => document.body.classList.toggle('dropping', isOver);
    addEventListener('dragover', (event) => show(hasFiles(event)) && event.preventDefault(), { signal });
    addEventListener('dragleave', () => show(false), { signal });
    const drop = (event: DragEvent): void => {
      show(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      droppedFiles(event.dataTransfer).then(
        (files) => this.send(files),
        (error) => this.refuse(error),
      );
    };
    addEventListener('drop', drop, { signal });
  }

  private refuse(error: unknown): void {
    if (!this.isSending) fill(this.status);
    this.status.prepend(...this.alerts([{ message: messageOf(error) }]));
  }

  private alerts(notes: Note[]): HTMLElement[] {
    return notes.map(({ message, again }) =>
      h(
        'p',
        { class: 'failure' },
        h('span', { class: 'error', role: 'alert' }, ...withCode(message)),
        again && button('Retry', () => this.send(again)),
      ),
    );
  }

  send(files: Picked[]): void {
    if (files.length === 0) return;
    this.queue.push(files);
    if (this.isSending) this.showWaiting();
    else void this.sendAll();
  }

  private showWaiting(): void {
    const line = (files: Picked[]): HTMLElement =>
      h(
        'p',
        { class: 'sending faint' },
        `Queued for the same install: ${nameOf(files)}`,
        button('Leave out', () => (this.queue.splice(this.queue.indexOf(files), 1), this.showWaiting())),
      );
    fill(this.waiting, ...this.queue.map(line));
  }

  /** What seems to be another cluster's is added only once its sender has said so. */
  private async sendOne(into: string | undefined, files: Picked[]): Promise<Sent> {
    const route = into ? `installs/${into}/sources` : 'installs';
    const drafted = (timeline: Timeline): void => {
      // Whoever has gone to another page stays there.
      if (!this.left.aborted) this.endDraft = showDraft({ name: nameOf(files), timeline, status: this.status });
    };
    const sent = await send(route, files, this.progress, into ? {} : { drafted });
    if (!('refused' in sent && sent.isOtherCluster)) return sent;
    const isWanted = await new Promise<boolean>((answer) =>
      fill(
        this.progress,
        h(
          'p',
          { class: 'notice', role: 'alert' },
          `${nameOf(files)} has not been added. ${sent.refused} `,
          button('Add it anyway', () => answer(true)),
          ' ',
          button('Leave it out', () => answer(false)),
        ),
      ),
    );
    return isWanted ? send(route, files, this.progress, { isAnyCluster: true }) : { cancelled: true };
  }

  private async sendAll(): Promise<void> {
    const notes: Note[] = [];
    const names: string[] = [];
    let stored: string | undefined;
    const stay = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', stay);
    this.isSending = true;
    if (this.left.aborted) tray.append(this.status);
    for (let files; (files = this.queue.shift());) {
      fill(this.status, ...this.alerts(notes), this.progress, this.waiting);
      this.showWaiting();
      const into = this.into ?? stored;
      const sent = await this.sendOne(into, files);
      if ('refused' in sent) notes.push({ message: sent.refused, again: sent.mayPass ? files : undefined });
      if (!('id' in sent)) continue;
      stored = sent.id;
      names.push(nameOf(files));
      const undo = into ? 'remove it under Uploads' : 'delete it from the list of installs';
      if (sent.wasTooLate)
        notes.push({ message: `It was too late to cancel, and ${nameOf(files)} was stored. You can ${undo}.` });
    }
    this.isSending = false;
    removeEventListener('beforeunload', stay);
    if (this.endDraft?.(stored)) {
      this.status.remove();
      unread.push(...notes);
      return void arrivals.dispatchEvent(new Event('stored'));
    }
    if (this.left.aborted) return this.tellFromAfar(stored, names, notes);
    fill(this.status, ...this.alerts(notes));
    if (stored === undefined) return;
    unread.push(...notes);
    this.stored(stored);
  }

  /** Whoever has gone to another page stays there. */
  private tellFromAfar(stored: string | undefined, names: string[], notes: Note[]): void {
    this.status.remove();
    if (notes.length > 0) announce(...this.alerts(notes));
    if (stored === undefined) return;
    announce(`Finished reading ${listOf(names)}. `, h('a', { href: linkTo(`/installs/${stored}`) }, 'Open it'));
    arrivals.dispatchEvent(new Event('stored'));
  }

  /** `name` gives what its lines will be cited by. */
  pasteBox(name = () => 'paste.txt'): HTMLElement {
    const text = h('textarea', {
      rows: 7,
      spellcheck: 'false',
      'aria-label': 'Pasted text',
      placeholder: 'Installer output, journal lines, the output of oc get or oc describe: any mixture',
    });
    const read = (): void =>
      text.value.trim() ? this.send([{ path: name(), content: new Blob([text.value]) }]) : text.focus();
    return h(
      'details',
      { class: 'paste' },
      h('summary', {}, 'Paste text instead'),
      text,
      button('Read this text', read),
    );
  }
}
