import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../data/model/lists.js';

/** The licences of the libraries that these files belong to. */
export function noticesOf(bundled: string[]): string {
  const folders = unique(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = folders.sort().map((folder) => {
    const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
    const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  return `${unique(notices).join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
