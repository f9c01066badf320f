// Redacts what an assistant is told of one install, and understands the tokens when they come back in a question.
import { renamedCluster } from '../../data/history/managed.js';
import { neededFiles } from '../../data/history/needed.js';
import type { ReadFile, StoredFile } from '../../data/model/files.js';
import { mapStrings } from '../../data/model/strings.js';
import { UPDATE_KINDS } from '../../data/model/update-facts.js';
import type { InstallEvent } from '../../data/model/vocabulary.js';
import { Redaction } from '../../data/present/export/redact.js';
import { isRecord } from '../../ingest/grammars/object-text.js';
import { Field } from '../../ingest/readers/objects/fields.js';
import type { Inquiry } from '../queries/inquiry.js';
import { valueOf } from '../queries/objects/entries.js';
import type { Events } from '../queries/opening.js';

/** These name a site's projects, networks and hosts, of which the timeline's events may say nothing. */
const IDENTIFYING = ['infrastructures', 'dnses', 'ingresses.config', 'proxies', 'machines', 'baremetalhosts'];

/** Of an answer: those that hold our own words and numbers. */
const OWN_FIELDS = ['hash', 'id', 'next', 'level', 'code'];

function identifying(inquiry: Inquiry, files: StoredFile[]): ReadFile {
  const shelves = inquiry.shelves();
  const texts = IDENTIFYING.flatMap((word) => shelves.find(word) ?? [])
    .flatMap((resource) => [...shelves.copies(resource)])
    .flatMap((entry) => new Field(valueOf(entry)).texts())
    .map((field) => `${field.cited().pointer?.split('.').at(-1)}: ${field.text}`);
  const events: InstallEvent[] = [
    // An earlier update may name nodes that have since been removed.
    ...files.flatMap((file) => file.events(UPDATE_KINDS)),
    ...[...new Set(texts)].map((text): InstallEvent => ({ kind: 'coverage', at: null, text })),
    ...[...new Set(shelves.nodesOfPods().values())].map((node): InstallEvent => ({
      kind: 'host',
      node,
      at: null,
      text: '',
    })),
  ];
  return { path: 'objects', hash: 'objects', reader: 'objects', readerVersion: 0, lines: 0, events };
}

export class Veil {
  /** Each path as it was shown. A folder named after an image has no token to go back by. */
  private readonly paths = new Map<string, string>();

  private constructor(private readonly redaction: Redaction) {}

  static async over(inquiry: Inquiry, words: readonly string[]): Promise<Veil> {
    const files = await inquiry.files();
    return new Veil(new Redaction([...neededFiles(files), identifying(inquiry, files)], words));
  }

  /** For what is of no one install: it knows only these words, and what has the shape of a name or an address. */
  static ofWords(words: readonly string[]): Veil {
    return new Veil(new Redaction([], words));
  }

  /** Before anything is cut short: half a name is not recognised. */
  hide<T>(value: T): T {
    // A name that one line gives away may stand alone in an earlier one.
    mapStrings(value, (text) => (this.redaction.learn(text), text));
    return this.hideKnown(value);
  }

  private hideKnown<T>(value: T): T {
    if (isRecord(value) && 'object' in value) {
      const { object, ...rest } = value;
      return { ...this.hideKnown(rest), object: this.hideObject(object) } as T;
    }
    return mapStrings(value, (text, field) => {
      if (OWN_FIELDS.includes(field)) return text;
      const clean = this.redaction.text(text, field === 'text');
      if (field === 'file') this.paths.set(clean, text);
      return clean;
    });
  }

  /** An object's keys may hold names too, as those of labels and of a ConfigMap's data do. */
  private hideObject(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.hideObject(item));
    if (typeof value !== 'object' || value === null) return this.hideKnown(value);
    const hideField = ([key, inner]: [string, unknown]): [string, unknown] => {
      if (typeof inner !== 'string') return [this.hideKnown(key), this.hideObject(inner)];
      // Some values are known for what they are only by their key.
      const [clean, together] = [this.hideKnown(key), this.hideKnown(`${key}: ${inner}`)];
      return [clean, together.startsWith(`${clean}: `) ? together.slice(clean.length + 2) : this.hideKnown(inner)];
    };
    return Object.fromEntries(Object.entries(value).map(hideField));
  }

  events({ files, options }: Events): Events {
    // So that the paths which a verdict cites can be asked for.
    this.hide(files.map(({ path }) => ({ file: path })));
    const clean = this.redaction.of(files);
    return { files: clean, options: { ...options, cluster: renamedCluster(options.cluster, files, clean) } };
  }

  reveal<T>(question: T): T {
    const originals = new Map(this.redaction.replacements().map(({ token, original }) => [token, original]));
    const original = (whole: string, token: string): string => originals.get(token) ?? whole;
    return mapStrings(
      question,
      (text) => this.paths.get(text) ?? text.replace(/(x-[a-z]+[46]?-\d+-x)(?:\.example)?/g, original),
    );
  }
}
