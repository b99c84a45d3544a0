import type { Budget } from '../cards/settings';

/** In characters, apart from `slots`. The fixed text and headings take the rest of `total`. */
export const LIMITS = {
  compact: {
    total: 8500,
    profile: 2500,
    notation: 500,
    standing: 900,
    map: 700,
    working: 500,
    memos: 400,
    passages: 2200,
    concepts: 600,
    slots: 5,
  },
  standard: {
    total: 13_000,
    profile: 4000,
    notation: 800,
    standing: 1500,
    map: 1200,
    working: 500,
    memos: 600,
    passages: 3600,
    concepts: 1000,
    slots: 8,
  },
  rich: {
    total: 18_000,
    profile: 6000,
    notation: 1200,
    standing: 2000,
    map: 1600,
    working: 700,
    memos: 800,
    passages: 4900,
    concepts: 1400,
    slots: 10,
  },
} satisfies Record<Budget, Record<string, number>>;
export type Limits = (typeof LIMITS)[Budget];
