import { Ajv } from 'ajv';
import { askedUpdate } from '../../history/options.js';
import schema from '../../model/timeline.schema.json' with { type: 'json' };
import type { TimelineExport, TimelineOptions } from '../../model/document.js';
import type { ReadFile } from '../../model/files.js';
import { Refusal } from '../../model/refusal.js';
import { isUnfinished } from '../../model/update-records.js';
import { filesOf } from './json.js';

const VERSION = 1;

type Carried = Pick<TimelineExport, 'files' | 'events' | 'options' | 'redacted'>;

// Everything else in an export is worked out again from these, so only these need be trusted.
const { files, events, options, redacted } = schema.definitions.TimelineExport.properties;
const ajv = new Ajv({ strict: false, validateFormats: false });
const isCarried = ajv.compile<Carried>({
  type: 'object',
  required: ['files', 'events', 'options'],
  properties: { files, events, options, redacted },
  definitions: schema.definitions,
});

/** Earlier releases described the install unless asked, and left out the events of an update that was not over. */
function optionsOf({
  options,
  update,
  updates,
}: Carried & Pick<TimelineExport, 'update' | 'updates'>): TimelineOptions {
  const passedOver =
    !update && askedUpdate(options) === undefined && Array.isArray(updates) && isUnfinished(updates.at(-1));
  return passedOver ? { ...options, update: 0 } : options;
}

/** The files and events that an export was made from, and the options it was made with. */
export function reopen(text: string, path: string): { files: ReadFile[]; options: TimelineOptions; redacted: boolean } {
  const refuse = (why: string): never => {
    throw new Refusal('unreadable', `${path} is a Shiftline export, but ${why}`);
  };
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    refuse('its JSON does not parse: it was cut short or edited. Export it again.');
  }
  const { version } = document as { version?: unknown };
  if (typeof version === 'number' && version > VERSION)
    refuse(`of version ${version}, and this Shiftline reads up to version ${VERSION}. Upgrade to open it.`);
  if (!isCarried(document)) {
    const error = isCarried.errors?.at(-1);
    return refuse(
      error?.instancePath
        ? `${error.instancePath} is not valid.`
        : 'it carries no events. Use the file from Export JSON or `shiftline export`.',
    );
  }
  const stray = document.events.find(({ file }) => !(file in document.files));
  if (stray) refuse(`an event names file ${stray.file}, which it does not list.`);
  return { files: filesOf(document), options: optionsOf(document), redacted: document.redacted };
}
