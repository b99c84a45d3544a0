/** Figures and short lists that describe the memory and ask for nothing. */
import { LEVELS, type Level } from '../cards/card';
import type { Kind } from '../cards/layers';
import { DAY_MS, localDay } from '../text/dates';
import { foldWord } from '../text/words';
import { type Finding } from './finding';
import { groupBy } from '../group-by';
import { HUB_LINKS, isClaim, type Subject, type Survey } from './survey';

export interface Named {
  path: string;
  title: string;
}

export const HIGHLIGHTS = ['strong', 'hubs', 'antipatterns', 'archiveCandidates'] as const;

export interface Overview extends Record<(typeof HIGHLIGHTS)[number], Named[]> {
  cards: number;
  trust: { kind: Kind; levels: Record<Level, number> }[];
  /** Uses in each of the last weeks, oldest first; `day` is the week's last. */
  uses: { day: string; count: number }[];
  /** Techniques that came up on separate occasions. */
  techniques: { name: string; occasions: number }[];
}

const WEEKS = 12;
const LISTED = 5;
const SAME_OCCASION_MS = 3 * DAY_MS;
const WARNING_TITLE = /反例|障碍|失败|mistake|antipattern|avoid/i;

function utility({ card, uses, age }: Subject): number {
  const level = (LEVELS.indexOf(card.verified) + 1) / LEVELS.length;
  return 0.5 * level + 0.3 * Math.min(uses / 10, 1) + 0.2 * (age === null ? 0.5 : Math.max(0, 1 - age / 90));
}

function recurringTechniques({ live, graph, vault }: Survey): Overview['techniques'] {
  const mentions = live.flatMap(({ entry, card, path, techniques }) => {
    if (entry.kind !== 'record' || techniques.length === 0) return [];
    return graph.targets(card.source, path).flatMap((source) => {
      const { kind, time } = vault.catalog.index.get(source ?? '') ?? {};
      return kind === 'episode' && time ? techniques.map((name) => ({ name, time })) : [];
    });
  });
  return [...groupBy(mentions, ({ name }) => foldWord(name)).values()]
    .map((group) => {
      const times = group.map(({ time }) => time).sort((a, b) => a - b);
      const gaps = times.filter((time, at) => at > 0 && time - times[at - 1]! > SAME_OCCASION_MS);
      return { name: group[0]!.name, occasions: gaps.length + 1 };
    })
    .filter(({ occasions }) => occasions >= 2)
    .sort((a, b) => b.occasions - a.occasions)
    .slice(0, LISTED);
}

export function overviewOf(survey: Survey, findings: readonly Finding[]): Overview {
  const { live, vault } = survey;
  const now = vault.host.now();
  const named = (cards: Subject[], most = LISTED): Named[] =>
    cards.slice(0, most).map(({ path, entry }) => ({ path, title: entry.title }));
  const linksTo = ({ path }: Subject): number => survey.linksTo(path);
  const weeksAgo = groupBy(
    live.flatMap(({ card }) => vault.log.about('used', card.id)),
    ({ at }) => Math.floor((now - Date.parse(at)) / (7 * DAY_MS)),
  );
  const dispensable = new Set(
    findings.flatMap(({ check, fix, path }) => (check === 'unused' && fix ? path : [])),
  );
  const count = (cards: Subject[], level: Level): number =>
    cards.filter(({ card }) => card.verified === level).length;
  return {
    cards: live.length,
    trust: [...groupBy(live.filter(isClaim), ({ entry }) => entry.kind)].map(([kind, cards]) => ({
      kind,
      levels: Object.fromEntries(LEVELS.map((level) => [level, count(cards, level)])) as Record<
        Level,
        number
      >,
    })),
    uses: Array.from({ length: WEEKS }, (_, ago) => ({
      day: localDay(now - ago * 7 * DAY_MS),
      count: weeksAgo.get(ago)?.length ?? 0,
    })).reverse(),
    strong: named(
      live
        .filter(({ merit }) => merit.trials >= 1 && (merit.rate ?? 0) >= 0.8)
        .sort((a, b) => b.uses - a.uses),
    ),
    hubs: named(live.filter((card) => linksTo(card) >= HUB_LINKS).sort((a, b) => linksTo(b) - linksTo(a))),
    antipatterns: named(
      live.filter(
        (subject) =>
          subject.merit.isWeak ||
          (subject.card.type === 'artifact' && WARNING_TITLE.test(subject.entry.title)),
      ),
    ),
    archiveCandidates: named(
      live.filter(({ path }) => dispensable.has(path)).sort((a, b) => utility(a) - utility(b)),
      3,
    ),
    techniques: recurringTechniques(survey),
  };
}
