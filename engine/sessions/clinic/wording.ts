/** The clinic in English. Its keys name the diagnostics, figures and remedies everywhere else. */

export const DIAGNOSIS_WORDS = {
  C1: 'Replies cost far more than in your other sessions',
  C2: 'The context grew fast, with little of it cached',
  C3: 'A very long session',
  C5: 'The context was compacted again and again',
  C6: 'Tool descriptions weigh on every request',
  C7: 'Much context was injected',
  E1: 'The same call failed again and again',
  E2: 'A tool often fails',
  E3: 'Tool results were very large',
  E4: 'A plan was made and not followed',
  E5: 'The same call was repeated',
  N1: 'Commands kept failing',
  N2: 'A risky command was issued',
  N3: 'You were often asked for approval',
  N4: 'Requests to the model had to be retried',
  A1: 'An MCP server is never called',
  A2: 'A skill is never used',
  A3: 'Two tools keep being used together',
  A4: 'Sub-agents take much of the cost',
  A5: 'Many model calls were made on the side',
  K1: 'Asked again in several sessions',
  K2: 'Solved once, then asked again with trouble',
};
export type DiagnosticId = keyof typeof DIAGNOSIS_WORDS;

export const FIGURE_WORDS = {
  perRequest: 'tokens a request',
  baseline: 'in your other sessions',
  ratio: 'times as many',
  firstInput: 'tokens in at first',
  lastInput: 'tokens in at last',
  cachedPercent: 'percent cached',
  messages: 'messages',
  summaries: 'summaries',
  prunes: 'prunes',
  freed: 'tokens freed',
  characters: 'characters',
  uncalled: 'tools never called',
  times: 'times',
  tokens: 'tokens',
  mostTokens: 'output tokens at most',
  percent: 'percent of all',
  failures: 'failures',
  calls: 'calls',
  items: 'items left undone',
  allowed: 'allowed',
  denied: 'denied',
  unrecognised: 'with an unknown outcome',
  unanswered: 'unanswered',
  slow: 'slow to be answered',
  waited: 'seconds of back-off',
  days: 'days on offer',
  sessions: 'sessions',
};
export type FigureName = keyof typeof FIGURE_WORDS;

export const LACK_WORDS = {
  sessions: (amount: number) => `It needs ${amount} or more sessions to go on.`,
  days: (amount: number) => `It can tell in ${amount} more days.`,
  'calls-of-a-tool': (amount: number) => `No tool has been called ${amount} times.`,
  events: () => 'These sessions hold only their messages.',
  usage: () => 'No log has token counts.',
  tools: () => 'No log has the descriptions of its tools.',
  calls: () => 'No log has a tool call.',
  plans: () => 'No log has a to-do list.',
  servers: () => 'No log offers an MCP server.',
  skills: () => 'No log offers a skill.',
};
export type Lack = keyof typeof LACK_WORDS;

export type RemedyWords = [action: string, risk: string, verify: string];

export const REMEDY_WORDS = {
  'lower-effort': [
    'Lower the reasoning effort for routine questions.',
    'Hard proofs may suffer.',
    'Tokens a request fall.',
  ],
  'narrow-request': ['Ask for one step at a time.', 'It takes more turns.', 'Each turn ends sooner.'],
  'fresh-session': [
    'Start a new session for each topic, and carry on with lemma resume.',
    'Details that were not saved are left behind.',
    'Input tokens start small again.',
  ],
  'stable-prefix': [
    'Keep the model, tools and instructions the same within a session.',
    'A change must wait for the next session.',
    'The cached share rises.',
  ],
  remember: ['Make a card of the answer.', 'A card can go out of date.', 'Recall finds it.'],
  'connect-memory': [
    'Give the agent your memory, with lemma connect.',
    'Recalled text goes to its model.',
    'The next session cites a card.',
  ],
  'smaller-reads': [
    'Tell the agent in AGENTS.md to search first, and to read files in parts.',
    'It may miss context.',
    'Results stay under 8,192 characters.',
  ],
  'fewer-tools': [
    'Switch off the tools that you do not need.',
    'The agent cannot use them.',
    'Requests get smaller.',
  ],
  'less-context': [
    'Shorten AGENTS.md, and choose a smaller briefing.',
    'The agent knows less at the start.',
    'Fewer characters are injected.',
  ],
  'delegate-less': [
    'Use fewer sub-agents at once.',
    'The main context fills sooner.',
    'Fewer requests are made.',
  ],
  'fewer-side-calls': [
    'Switch off generated titles and web search where you do not need them.',
    'Titles get plainer, and answers less current.',
    'New sessions make no side calls.',
  ],
  'stop-rule': [
    'Tell the agent in AGENTS.md to change its approach, or ask, after two failures.',
    'It may give up on a passing fault.',
    'No call fails three times in a new session.',
  ],
  'fix-cause': [
    'Read the first error in the evidence, and mend the path, program or permission that it names.',
    'A wider permission holds for other calls too.',
    'The same call succeeds.',
  ],
  'follow-plan': [
    'Ask the agent to tick off its list as it goes.',
    'It costs a few calls.',
    'Items are marked done.',
  ],
  'reuse-results': [
    'Tell the agent in AGENTS.md to reuse what it has already read.',
    'It may miss a change to a file.',
    'The call is made once.',
  ],
  'ask-first': [
    'Run the agent read-only, so that it must ask before it writes.',
    'You will be asked more often.',
    'The next such command waits for you.',
  ],
  'back-up': [
    'Keep the vault in git, and run lemma backup.',
    'A backup keeps what you later erase.',
    'lemma restore previews it.',
  ],
  'allow-routine': [
    'Allow in advance the actions that you always approve.',
    'They will run unseen.',
    'You are asked less often.',
  ],
  'check-provider': [
    'Check the balance, rate limit and proxy for your model.',
    'A higher limit may cost more.',
    'New sessions have no retries.',
  ],
  'remove-idle': [
    "Remove it from the agent's settings.",
    'You must add it again to use it.',
    'New sessions do not list it.',
  ],
  'make-script': [
    'Join the two steps in one script or skill.',
    'It has to be kept up.',
    'One call does both.',
  ],
} satisfies Record<string, RemedyWords>;
export type RemedyId = keyof typeof REMEDY_WORDS;
