// Below the chart: what the evidence covers, and what was corrected, assumed or skipped.
import { count, withCommas } from '../../data/model/words.js';
import { clockOf, type Clock } from '../../data/present/clock.js';
import { shortPath } from '../../data/present/wording.js';
import type { UploadRecord } from '../../data/store/upload-list.js';
import { fetchUploads, removeUpload } from '../common/api.js';
import { button, fill, h, refill, table, withCode, type Child } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import type { Uploader } from '../common/upload.js';
import { AFRESH } from './pickers.js';
import type { Scene } from './scene.js';

function clockForm({ address, timeline: { options } }: Scene): HTMLElement {
  const year = h('input', {
    type: 'number',
    min: 2018,
    max: 2199,
    value: options.year,
    placeholder: 'from the evidence',
  });
  const tz = h('input', { type: 'text', list: 'zones', value: options.tz, placeholder: 'from the evidence' });
  const submit = (event: Event): void => {
    event.preventDefault();
    address.change({ ...AFRESH, year: year.value, tz: tz.value.trim() });
  };
  const zones = h('datalist', { id: 'zones' });
  tz.addEventListener(
    'focus',
    () => fill(zones, ...['UTC', ...Intl.supportedValuesOf('timeZone')].map((value) => h('option', { value }))),
    { once: true },
  );
  return h(
    'form',
    { class: 'inline', submit },
    h('label', {}, 'Year', year),
    h('label', {}, 'Zone', tz),
    zones,
    h('button', {}, 'Apply'),
  );
}

/** For evidence that turns out to be another cluster's. */
export function takeBack({ install }: Scene): HTMLElement | false {
  const show = (): void => document.querySelector<HTMLElement>('#uploads')?.focus();
  return (install?.uploads ?? 0) > 1 && button('Choose an upload to remove', show);
}

/** Each is removed by its own id: on a shared server, the last one may by now be someone else's. */
function uploadList(scene: Scene, id: string, listed: (uploads: UploadRecord[]) => void): HTMLElement {
  const [list, loader] = [h('div'), new Loader(scene.address.left, '')];
  const calendar = (): Clock => (scene.clock.zone ? scene.clock : clockOf(scene.timeline));
  // The attempt, update or cluster that was chosen may have gone with it, or have another number now.
  const showRest = (): void => {
    const unchosen = { cluster: undefined, attempt: undefined, update: undefined, asOf: undefined };
    scene.address.change({ ...AFRESH, ...unchosen }, 'replace');
    scene.address.reload();
  };
  const remove = ({ id: upload, name }: UploadRecord): unknown =>
    confirm(`Remove ${name} from this install?`) && loader.run(() => removeUpload(id, upload).then(showRest));
  const row = (upload: UploadRecord, _: number, all: UploadRecord[]): Child[] => [
    upload.name,
    withCommas(upload.files),
    `${calendar().dated(upload.addedAt)} ${calendar().zone}`,
    ...(all.length > 1
      ? [button('Remove', () => remove(upload), { 'aria-label': `Remove ${upload.name}`, class: 'link' })]
      : []),
  ];
  scene.watch(['time'], () =>
    loader.restart(async () => {
      const uploads = await fetchUploads(id);
      listed(uploads);
      refill(list, table(['Upload', 'Files', 'Added', ...(uploads.length > 1 ? ['Actions'] : [])], uploads.map(row)));
    }),
  );
  return h('div', { id: 'uploads', tabindex: -1 }, list, loader.status);
}

function coverage(scene: Scene): Child[] {
  const { sources: all, skipped, warnings } = scene.timeline;
  const { zone } = scene.clock;
  const time = (iso: string | null): string => (iso ? scene.clock.dated(iso) : 'no times');
  const rows = all.map(({ reader, files, lines, start, end }) => [
    reader,
    withCommas(files),
    lines ? withCommas(lines) : '',
    time(start),
    time(end),
  ]);
  const notes = warnings.map(({ message, file }) =>
    h('li', {}, ...withCode(message), file && h('span', { class: 'faint', title: file }, ` (${shortPath(file)})`)),
  );
  return [
    h('h2', {}, 'Sources'),
    !scene.logs &&
      !scene.isDraft &&
      h('p', {}, 'This timeline holds only the lines that it cites. Context and search need the original logs.'),
    notes.length > 0 && h('ul', {}, ...notes),
    table(['Source', 'Files', 'Lines', ...['From', 'To'].map((end) => (zone ? `${end} (${zone})` : end))], rows),
    ...skipped.map(({ reason, files, examples }) =>
      h(
        'details',
        {},
        h('summary', {}, ...withCode(`${count(files, 'file')} skipped: ${reason}`)),
        h(
          'ul',
          { class: 'faint' },
          ...examples.map((path) => h('li', {}, path)),
          files > examples.length && h('li', {}, '…'),
        ),
      ),
    ),
  ];
}

export function sources(scene: Scene, uploader: Uploader | undefined): HTMLElement {
  const { install } = scene;
  const covered = h('div');
  let lastPaste = install?.uploads ?? 0;
  const listed = (uploads: UploadRecord[]): unknown =>
    (lastPaste = Math.max(lastPaste, ...uploads.map(({ name }) => Number(/^paste-(\d+)/.exec(name)?.[1] ?? 0))));
  scene.watch(['time'], () => refill(covered, ...coverage(scene)));
  return h(
    'section',
    { class: 'below pair', id: 'sources', tabindex: -1 },
    covered,
    install &&
      uploader &&
      h(
        'div',
        {},
        h('h2', {}, 'Uploads'),
        uploadList(scene, install.id, listed),
        h('div', { class: 'inline' }, uploader.picker('Add files', 'files'), uploader.picker('Add a folder', 'folder')),
        uploader.pasteBox(() => `paste-${++lastPaste}.txt`),
        h('h2', {}, 'For timestamps without a year or a zone'),
        clockForm(scene),
      ),
  );
}
