// Packs test evidence, given as { path: content }, in the ways that people do.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import yazl from 'yazl';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixturePath = (name) => inProject(`test/fixtures/${name}`);
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');

const root = mkdtempSync(join(tmpdir(), 'shiftline-test-'));
process.once('exit', () => rmSync(root, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(root, 'folder-'));

export function folderOf(files, folder = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileOf = (name, content) => join(folderOf({ [name]: content }), name);

/** A content of `{ linkTo }` makes a symbolic link. */
export function tarOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) {
    if (content.linkTo) tar.entry({ name, type: 'symlink', linkname: content.linkTo });
    else tar.entry({ name, mtime: new Date(0) }, content);
  }
  tar.finalize();
  return buffer(tar);
}

export const tgzOf = async (files) => gzipSync(await tarOf(files));

export function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => change(path, content)));

export const only = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => pattern.test(path)));
