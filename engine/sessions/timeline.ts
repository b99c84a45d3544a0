/** Conversations by month and day, newest first. A month's summary is made from its days, so the two agree. */
import { newestFirst } from '../recall/entry';
import { TURN } from '../recall/passage-index';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';

export interface Summary {
  conversations: number;
  messages: number;
  /** Titles of the longest conversations. */
  subjects: string[];
}

export interface TimelineEpisode {
  path: string;
  title: string;
  session: string;
  messages: number;
}

export interface Day extends Summary {
  /** YYYY-MM-DD, or empty for episodes that give no date. */
  day: string;
  episodes: TimelineEpisode[];
}

export interface Month extends Summary {
  month: string;
  days: Day[];
}

const SUBJECTS = 3;

export function timeline({ catalog: { index } }: Vault): Month[] {
  const days = new Map<string, Map<string, TimelineEpisode>>();
  const episodes = index.all().filter((entry) => entry.kind === 'episode' && !entry.archived);
  for (const { path, title, session = path, time, first, count } of episodes.sort(newestFirst)) {
    const on = (when: number | undefined): TimelineEpisode => {
      const day = when ? localDay(when) : '';
      const listed = days.get(day) ?? new Map<string, TimelineEpisode>();
      days.set(day, listed.set(path, listed.get(path) ?? { path, title, session, messages: 0 }));
      return listed.get(path)!;
    };
    const { flags, anchor } = index.rows;
    if (!(count > 0 && flags[first]! & TURN)) on(time);
    else
      for (let row = first; row < first + count; row++)
        if (row === first || anchor[row] !== anchor[row - 1]) on(index.rows.time[row]).messages++;
  }

  const months = new Map<string, Day[]>();
  for (const [day, listed] of [...days].sort(([a], [b]) => (a < b ? 1 : -1))) {
    const month = day.slice(0, 7);
    months.set(month, [
      ...(months.get(month) ?? []),
      { day, ...summarize([...listed.values()]), episodes: [...listed.values()] },
    ]);
  }
  return [...months].map(([month, list]) => ({
    month,
    ...summarize(list.flatMap((day) => day.episodes)),
    days: list,
  }));
}

function summarize(episodes: readonly TimelineEpisode[]): Summary {
  const longest = [...episodes].sort((a, b) => b.messages - a.messages);
  return {
    conversations: new Set(episodes.map((episode) => episode.session)).size,
    messages: episodes.reduce((sum, episode) => sum + episode.messages, 0),
    subjects: [...new Set(longest.map((episode) => episode.title))].slice(0, SUBJECTS),
  };
}
