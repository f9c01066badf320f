// The tools that are about the store, and no one install.
import { overriding } from '../../data/history/options.js';
import type { Timeline, TimelineOptions } from '../../data/model/document.js';
import { present } from '../../data/model/lists.js';
import { isLoss } from '../../data/model/losses.js';
import { compareAlike } from '../../data/present/compare/alike.js';
import { groupsOf } from '../../data/present/compare/groups.js';
import { groupLines, groupsLead, staleText } from '../../data/present/compare/listed.js';
import { toComparisonText } from '../../data/present/export/terminal.js';
import { warningText } from '../../data/present/wording.js';
import { exportDocument } from '../../data/project.js';
import { redactedTimelines } from '../../data/redacting.js';
import { sweep } from '../../data/store/erasing.js';
import { notesIn } from '../../data/store/notes.js';
import { CATALOGUE } from '../built.js';
import { Listing } from '../listing.js';
import { limit, offset } from '../queries/declared/query.js';
import { moreAfter } from '../queries/printing.js';
import { buildKey, storedEvidence } from '../stored.js';
import { storeInputs, summariesOf } from '../storing.js';
import { answered, inputOf, READS } from './answering.js';
import type { Desk } from './desk.js';
import { Veil } from './veil.js';
import { z, type McpServer } from './sdk.js';

export function addStoreTools(server: McpServer, desk: Desk): void {
  const { db, settings } = desk;
  const { team, limits, options, redacting } = settings;
  const listing = new Listing(db, buildKey(team), (ids) => summariesOf(db, ids, team));
  server.registerTool(
    'import',
    {
      description: 'Store the evidence of one install from files or folders on this machine, and give its id',
      inputSchema: {
        paths: z.array(z.string().min(1)).min(1),
        into: z.string().optional().describe('Add to this install'),
      },
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    ({ paths, into }) =>
      answered(desk, async () => {
        sweep(db);
        const { id, timeline } = await storeInputs(db, paths, { team, limits, options, into });
        const warnings = timeline.warnings.filter(isLoss);
        const veil = warnings.length > 0 ? await desk.veilOver(id) : undefined;
        return [
          `Stored as ${id}: ${redacting ? (timeline.update ?? timeline.install).outcome : timeline.install.headline}`,
          ...(veil?.hide(warnings) ?? warnings).map((one) => `Warning: ${warningText(one)}`),
        ];
      }),
  );
  const paging = Object.entries({ offset, limit: limit([20, 100], [20, 100]) });
  server.registerTool(
    'list',
    {
      description: 'The stored installs, newest first',
      inputSchema: inputOf<{ offset: number; limit: number }>(paging),
      annotations: READS,
    },
    (page) =>
      answered(desk, () => {
        const [all, veil] = [listing.installs(), redacting && Veil.ofWords(redacting)];
        // An install is often named after its cluster, and so are some development versions.
        const rows = all
          .slice(page.offset, page.offset + page.limit)
          .map(({ id, outcome, version, platform, createdAt, name, headline, update, signature }) =>
            [
              id,
              outcome,
              update && `update ${update.outcome}`,
              veil ? veil.hide(platform) : platform,
              veil ? veil.hide(signature) : signature,
              `stored ${createdAt}`,
              ...(veil ? [/^[\d.]*\d/.exec(version ?? '')?.[0]] : [version, name, headline]),
            ]
              .filter(Boolean)
              .join('\t'),
          );
        return all.length > 0
          ? [...rows, ...moreAfter(page, all.length), ...[staleText(all)].filter(present)]
          : ['Nothing is stored. Use import.'];
      }),
  );
  server.registerTool(
    'groups',
    {
      description: "The stored installs that failed, by their fault, with the team's notes on each",
      inputSchema: inputOf<{ offset: number; limit: number }>(paging),
      annotations: READS,
    },
    (page) =>
      answered(desk, async () => {
        const all = listing.installs();
        const groups = groupsOf(all, notesIn(db));
        const lines = [groupsLead(groups)];
        for (const group of groups.slice(page.offset, page.offset + page.limit)) {
          // Its line is of one member, whose names only that member's veil knows.
          const veil = await desk.veilOver(group.example);
          const said = groupLines(group).map((text) => ({ text }));
          lines.push(...(veil?.hide(said) ?? said).map(({ text }) => text));
        }
        return [...lines, ...moreAfter(page, groups.length), ...[staleText(all)].filter(present)];
      }),
  );
  server.registerTool(
    'compare',
    {
      description: 'Where two stored installs part, and what they share. Its tokens hold for this answer only',
      inputSchema: { a: z.string().describe("A stored install's id"), b: z.string().describe('Another') },
      annotations: READS,
    },
    ({ a, b }) =>
      answered(desk, async () => {
        const describe = async (asked: TimelineOptions[]): Promise<Timeline[]> => {
          const sides = [];
          for (const [at, id] of [a, b].entries())
            sides.push(await storedEvidence(db, id, team, overriding(options, asked[at] ?? {})));
          return redacting
            ? redactedTimelines(sides, CATALOGUE, redacting)
            : sides.map((one) => exportDocument(one, CATALOGUE, one.options));
        };
        return [toComparisonText(await compareAlike(describe, [a, b]), { columns: 200, colour: false })];
      }),
  );
}
