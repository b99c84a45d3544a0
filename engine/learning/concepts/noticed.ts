/** Places in recent conversations where the learner said that they were stuck. They are offered, never recorded unasked. */
import { linkGraph } from '../../cards/link-graph';
import { fires, type Cue } from '../../sessions/statements/cue';
import { splitSentences } from '../../sessions/statements/sentences';
import { readTurns, turnText } from '../../sessions/turn-format';
import type { Receipt } from '../../store/store';
import { DAY_MS } from '../../text/dates';
import { findLinks } from '../../text/links';
import type { Vault } from '../../vault';

export interface Noticed {
  /** The turn, as `path#id`. */
  source: string;
  quote: string;
}

const STUCK: Cue = {
  any: [
    /\bi (?:still |just |really )?(?:don't|do not|can't|cannot) (?:quite |really |fully |yet )?(?:understand|get|see|follow|figure out) \S/,
    /\bi(?:'m| am| get| got| keep getting) (?:still |really |so |a bit |totally )?(?:stuck|confused|lost) (?:on|at|about|by|with|in|between|when)\b/,
    /.{4}(?:makes no sense|doesn't make sense) to me\b/,
    /(?:不|没有?)(?:太|是很|怎么|完全)?(?:懂|明白|理解)|(?:搞|弄|想|看|听|分)不(?:懂|明白|清|通)|没(?:搞|弄|想|看|听)(?:懂|明白|清楚|通)|卡在|卡住了?/,
  ],
  unless: [
    /\b(?:if|when|unless) i\b|如果|要是|假如|懂不懂|明不明白|[你他她]们?(?:还|也|都)?(?:不|没)|以前|之前|原来/,
  ],
};
const RECENT_DAYS = 30;
const RECENT_EPISODES = 20;
const MOST = 5;
/** "I don't get it" alone says nothing about what. */
const SHORTEST = { latin: 24, chinese: 8 };
const LONGEST = 400;

const dismissalOf = (source: string): string => `stuck ${source.slice(source.lastIndexOf('/') + 1)}`;

export async function noticedPoints(vault: Vault): Promise<Noticed[]> {
  await vault.ensureFresh();
  const { catalog, log, host } = vault;
  const entries = catalog.index.all();
  const recorded = new Set(
    entries.flatMap(({ kind, card, path }) =>
      kind === 'sticking-point'
        ? findLinks(card!.source).map(
            ({ target, heading }) => `${linkGraph(vault).resolve(target, path)}#${heading}`,
          )
        : [],
    ),
  );
  const recent = entries
    .filter(
      ({ kind, archived, time = 0 }) =>
        kind === 'episode' && !archived && host.now() - time < RECENT_DAYS * DAY_MS,
    )
    .sort((a, b) => b.time! - a.time!);
  const noticed: Noticed[] = [];
  for (const episode of recent.slice(0, RECENT_EPISODES)) {
    const text = (await catalog.textOf(episode)) ?? '';
    for (const turn of readTurns(text).reverse()) {
      const source = `${episode.path}#${turn.id}`;
      if (turn.role !== 'user' || recorded.has(source)) continue;
      const quote = stuckSentence(turnText(text, turn));
      if (quote && log.about('dismissed', dismissalOf(source)).length === 0) noticed.push({ source, quote });
      if (noticed.length === MOST) return noticed;
      await host.breathe();
    }
  }
  return noticed;
}

function stuckSentence(said: string): string | undefined {
  return splitSentences(said)
    .filter(({ words }) => fires(STUCK, words))
    .map(({ start, end }) => said.slice(start, end).trim())
    .find(
      (quote) =>
        quote.length <= LONGEST && quote.length >= SHORTEST[/\p{sc=Han}/u.test(quote) ? 'chinese' : 'latin'],
    );
}

export function dismissNoticed(vault: Vault, source: string): Promise<Receipt> {
  return vault.store.commit('dismiss', 'user', async (draft) => {
    await vault.log.append(draft, 'dismissed', dismissalOf(source));
    return { path: vault.layout.root, message: 'That will not be offered as a sticking point again.' };
  });
}
