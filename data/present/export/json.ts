import { distinctFiles } from '../../history/files.js';
import type { Timeline, TimelineExport } from '../../model/document.js';
import type { ReadFile } from '../../model/files.js';

export function withEvents(timeline: Timeline, given: ReadFile[], redacted: boolean): TimelineExport {
  const files = distinctFiles(given);
  return {
    ...timeline,
    redacted,
    files: files.map(({ events: _, ...file }) => file),
    events: files.flatMap(({ events }, file) => events.map((event) => ({ file, ...event }))),
  };
}

/** The other way round. */
export function filesOf({ files, events }: Pick<TimelineExport, 'files' | 'events'>): ReadFile[] {
  const read: ReadFile[] = files.map((file) => ({ ...file, events: [] }));
  for (const { file, ...event } of events) read[file]?.events.push(event);
  return read;
}

/** Indented for people down to the findings; the long lists below have an item a line, for grep and for size. */
export function toJson({ lanes, errorDensity, errorPatterns, files, events, ...readable }: TimelineExport): string {
  const lists = Object.entries({ lanes, errorPatterns, files, events }).map(
    ([name, items]) => `  "${name}": [${items.map((item) => `\n${JSON.stringify(item)}`).join(',')}\n  ]`,
  );
  return `${[JSON.stringify(readable, null, 2).slice(0, -2), `  "errorDensity": ${JSON.stringify(errorDensity)}`, ...lists].join(',\n')}\n}\n`;
}
