// Replaces what identifies a site with stable tokens. It works on events, so all that is projected from them is clean too.
import { distinctFiles } from '../../history/files.js';
import type { ReadFile } from '../../model/files.js';
import { mapStrings } from '../../model/strings.js';
import { isOwnValue } from '../redaction/own-values.js';
import { UserWords } from '../redaction/user-words.js';
import { Redactor } from '../redaction/redactor.js';
import { Site } from '../redaction/site.js';
import { Tokens, type Replacement } from '../redaction/tokens.js';

/** Fields that are whole, however long. */
const NEVER_CUT = new Set(['path', 'folder', 'collection', 'pointer', 'summary', 'next', 'link']);
/** No reader cuts a quote shorter than this. */
const MAY_BE_CUT = 190;

/** One set of tokens, for all the files that it is made with. */
export class Redaction {
  private readonly site: Site;
  private readonly tokens: Tokens;
  private readonly redactor: Redactor;
  private readonly cleaned = { whole: new Map<string, string>(), cut: new Map<string, string>() };

  /** `words` are replaced as well. */
  constructor(given: ReadFile[], words: readonly string[] = []) {
    const files = distinctFiles(given);
    const texts = new Set<string>();
    mapStrings(files, (text, field) => {
      if (!isOwnValue(text, field)) texts.add(text);
      return text;
    });
    this.site = new Site(
      files.flatMap((file) => file.events),
      texts,
    );
    this.tokens = new Tokens(texts);
    this.redactor = new Redactor(this.site, new UserWords(words), this.tokens);
  }

  /** Every string is cleaned, under whatever field, unless it is known to be ours. */
  of(files: ReadFile[]): ReadFile[] {
    return mapStrings(distinctFiles(files), (text, field) => {
      if (isOwnValue(text, field)) return text;
      const mayBeCut = text.length >= MAY_BE_CUT && !NEVER_CUT.has(field);
      const cleaned = mayBeCut ? this.cleaned.cut : this.cleaned.whole;
      const clean = cleaned.get(text) ?? this.redactor.text(text, mayBeCut);
      cleaned.set(text, clean);
      return clean;
    });
  }

  /** Takes note of the names that any other text of the same evidence gives away. */
  learn(text: string): void {
    this.site.mentionsIn(text);
  }

  /** Any other text of the same evidence. */
  text(text: string, mayBeCut: boolean): string {
    return this.redactor.text(text, mayBeCut && text.length >= MAY_BE_CUT);
  }

  /** What has been replaced so far. */
  replacements(): Replacement[] {
    return this.tokens.replacements();
  }
}

export const redact = (files: ReadFile[], words?: readonly string[]): ReadFile[] =>
  new Redaction(files, words).of(files);
