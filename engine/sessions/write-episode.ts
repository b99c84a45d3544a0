/** Adds a session's new turns to the memory. */
import { asText } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import { EPISODE_FOLDER } from '../cards/layers';
import { sessionFingerprint, touchedFingerprint, turnFingerprint } from '../erasure/fingerprints';
import { readJson } from '../files/device-state';
import { stemOf, within } from '../files/paths';
import { lineEndingOf } from '../files/text-file';
import type { Draft } from '../store/draft';
import { addIndexLine } from '../store/index-lines';
import { scrub } from '../text/secrets';
import type { Vault } from '../vault';
import { episodeHead, episodeStem, sessionKey, titleOf } from './episode';
import { IMAGE_FOLDER, imageLink, imageName } from './images';
import type { Session, Turn } from './model';
import { newTurns, sumOf } from './new-turns';
import { shelfPath } from './shelf';
import { formatTurn } from './turn-format';
import { withLineEnds } from '../text/line-ends';

export interface Incoming {
  session: Session;
  /** Its working folder, relative to the vault. */
  folder?: string;
  event?: string;
  readImage?: (file: string) => Promise<Uint8Array | null>;
}

/** In characters. A part stays quick to read, sync and index; the conversation goes on in a linked one. */
const LONGEST_PART = 400_000;
/** The sidebar's chat indexes its newest part again at every message. */
const LONGEST_CHAT_PART = 30_000;

/** Gives the number of turns added. `parts` are the session's episodes so far, and gain any new one. */
export async function writeEpisode(
  vault: Vault,
  draft: Draft,
  incoming: Incoming,
  parts: string[],
): Promise<number> {
  const { layout, host } = vault;
  const { folder, event } = incoming;
  if (vault.log.about('in-sidebar', incoming.session.id).length > 0) return 0;
  const session = withoutErased(vault, incoming.session);
  const stem = episodeStem(session, host.device);
  const firstPath = layout.inRoot(EPISODE_FOLDER, `${stem}.md`);
  // Another process may have captured since this one last swept.
  let partCount = 0;
  const nextPath = (): string =>
    partCount === 0 ? firstPath : firstPath.replace(/\.md$/, `-${partCount}.md`);
  for (; ; partCount++) {
    const path = await placeOfPart(vault, draft, nextPath());
    if (path === null) break;
    if (!parts.includes(path)) parts.push(path);
  }
  const texts = await Promise.all(parts.map(async (path) => (await draft.read(path)) ?? ''));
  const since = await deletedUpTo(vault, draft, session, parts);
  const turns = newTurns(session, texts).filter((turn) => turn.time > since);

  const isOurs = (path: string, at: number): boolean =>
    within(layout.inRoot(EPISODE_FOLDER), path) !== null &&
    asText(readFrontMatter(texts[at]!).fields.device ?? null) === host.device;
  let path = parts.findLast(isOurs);
  for (const turn of turns) {
    const said = [scrub(turn.text).trim(), ...(await copyImages(vault, turn, incoming))]
      .filter(Boolean)
      .join('\n\n');
    for (const piece of said.match(new RegExp(`[^]{1,${LONGEST_PART}}`, 'gu')) ?? ['']) {
      let text = path ? await draft.require(path) : '';
      if (!path || text.length > (session.source === 'chat' ? LONGEST_CHAT_PART : LONGEST_PART)) {
        const continues = parts.length > 0 ? `[[${stemOf(path ?? parts.at(-1)!)}]]` : undefined;
        text = episodeHead(session, { device: host.device, folder, event, continues });
        while (await placeOfPart(vault, draft, nextPath())) partCount++;
        path = nextPath();
        parts.push(path);
        await addIndexLine(draft, layout, 'episode', path, titleOf(session));
      }
      const block = `${text.endsWith('\n') ? '' : '\n'}\n${formatTurn({ ...turn, speaker: turn.speaker && scrub(turn.speaker) }, piece, sumOf(session, turn))}`;
      await draft.write(path, text + withLineEnds(block, lineEndingOf(text.slice(0, 100))));
    }
  }
  return turns.length;
}

/** A shelved part keeps its name, by which cards cite it. */
async function placeOfPart({ layout }: Vault, draft: Draft, path: string): Promise<string | null> {
  for (const place of [path, shelfPath(layout.root, path)!])
    if ((await draft.read(place)) !== null) return place;
  return null;
}

function withoutErased({ erasures }: Vault, session: Session): Session {
  const key = sessionKey(session);
  if (erasures.has(sessionFingerprint(key))) return { ...session, turns: [] };
  if (!erasures.has(touchedFingerprint(key))) return session;
  const isErased = (turn: Turn): boolean =>
    [true, false].some((isMarked) =>
      erasures.has(turnFingerprint(key, { ...turn, isMarked, sum: sumOf(session, turn) }, turn.text)),
    );
  return { ...session, title: undefined, turns: session.turns.filter((turn) => !isErased(turn)) };
}

async function copyImages({ host, layout }: Vault, turn: Turn, { readImage }: Incoming): Promise<string[]> {
  const links: string[] = [];
  for (const image of turn.images ?? []) {
    const bytes = 'bytes' in image ? image.bytes : await readImage?.(image.file);
    const name = bytes ? imageName(bytes) : null;
    if (name) await host.files.write(layout.inRoot(IMAGE_FOLDER, name), bytes!);
    links.push(imageLink(name));
  }
  return links;
}

/**
 * If dsh-math-memory captured this session and its episode is gone, the user deleted it, and those turns stay out.
 * Its marker counts rows in `cache/`; a time in the log outlasts both the cache and an upgrade of the rows.
 */
async function deletedUpTo(
  vault: Vault,
  draft: Draft,
  session: Session,
  parts: readonly string[],
): Promise<number> {
  const key = sessionKey(session);
  const [recorded] = vault.log.about('deleted', key);
  if (recorded || parts.length > 0 || session.source !== 'dsh') return recorded?.count ?? -Infinity;
  const { sessions } = await readJson(vault, vault.layout.inRoot('cache/captured-sessions.json'));
  const lastSeq =
    (sessions as Record<string, { lastSeq?: number } | undefined> | undefined)?.[session.id]?.lastSeq ?? -1;
  const time = session.turns.findLast((turn) => (turn.seq ?? Infinity) <= lastSeq)?.time;
  if (time !== undefined) await vault.log.append(draft, 'deleted', key, { once: '', count: time });
  return time ?? -Infinity;
}
