/** The one transcript, whichever way the model is reached. */
import type { Fault } from '../errors';
import { EPISODE_FOLDER } from '../cards/layers';
import { digest, randomId } from '../files/text-file';
import type { Move } from '../learning/tutor/moves';
import type { Receipt } from '../store/store';
import type { Vault } from '../vault';
import type { Failure } from './failure';
import type { Message, Usage } from './wire';

export interface Picture {
  mediaType: string;
  bytes: Uint8Array;
}

export interface Attachment {
  path: string;
  /** Sent in place of the whole note. */
  selection?: string;
}

export interface Question {
  text: string;
  images: Picture[];
  attachments: Attachment[];
  /** In a lesson, the stage that the learner asks for. */
  move?: Move;
}

/** `offered` was put before the model, with no sign that the reply drew on it. */
export type Use = 'cited' | 'read' | 'attached' | 'offered';

export interface ToolRun {
  name: string;
  subject: string;
  state: 'running' | 'done' | 'failed';
  fault?: Fault;
}

/** With the earlier exchanges, enough to rebuild a request. */
export interface Sent {
  to: string;
  model: string;
  /** The first exchange in the model's window. Those before it are archived. */
  from: number;
  /** Left out when it is the same as in the exchange before. */
  system?: string;
  /** An agent keeps its own history, so this is all that it was given. */
  prompt?: string;
}

export interface Reply {
  id: string;
  time: number;
  text: string;
  state: 'writing' | 'done' | 'stopped' | 'failed';
  failure?: Failure;
  notice?: 'buffered' | 'cut_short' | 'no_tools';
  reasoning: string;
  /** What was put in front of the question. */
  context: string;
  /** What the model said and what its tools answered. A call is never here without its result. */
  steps: Message[];
  tools: ToolRun[];
  used: Record<string, Use>;
  proposals: string[];
  receipts: Receipt[];
  usage?: Usage;
  /** How full an agent says that its context window is, in tokens. */
  window?: { used: number; size: number };
  sent?: Sent;
  /** The exclusions and erasures under which `context` and `steps` were read. */
  visibility: string;
}

export interface Exchange extends Question {
  id: string;
  time: number;
  reply: Reply;
  /** Whether all its words are in the episode. */
  isSaved: boolean;
}

export interface Chat {
  id: string;
  isTemporary: boolean;
  exchanges: Exchange[];
}

export function newChat(isTemporary = false): Chat {
  return { id: randomId(8), isTemporary, exchanges: [] };
}

/** Not while memory is switched off, or conversations are excluded from it. */
export function keepsChats({ layout }: Vault): boolean {
  return layout.config.enabled && layout.gate.admitsFolder(layout.inRoot(EPISODE_FOLDER));
}

export function newReply(time: number, state: Reply['state']): Reply {
  return {
    id: randomId(6),
    time,
    state,
    text: '',
    reasoning: '',
    context: '',
    steps: [],
    tools: [],
    used: {},
    proposals: [],
    receipts: [],
    visibility: '',
  };
}

export function visibilityOf({ layout, erasures }: Vault): string {
  return digest(`${layout.gateVersion}\n${erasures.signature}\n${layout.config.enabled}`);
}

/** Something that waits for the user's answer in the panel. */
export interface Approval {
  title: string;
  /** Set when it is one of ours that asks. */
  tool?: string;
  diff?: string;
  detail?: string;
  /** An agent words its own choices. */
  options: { id: string; allows: boolean; label?: string }[];
}

/** One reply in the making. */
export interface Turn {
  vault: Vault;
  chat: Chat;
  exchange: Exchange;
  reply: Reply;
  /** The instructions, and the part of the briefing that seldom changes. */
  system: string;
  signal: AbortSignal;
  /** Redraws, and counts as a sign of life. */
  changed: () => void;
  /** Gives the chosen option's id, or `null` if the turn ended first. */
  ask: (approval: Approval) => Promise<string | null>;
}

export interface Responder {
  /** The first exchange that the model will still see, for a responder that sends the history itself. */
  windowStart?: (turn: Turn) => number;
  respond: (turn: Turn) => Promise<void>;
}

/** Ends early, without an error, when the signal fires. */
export type Sleep = (ms: number, signal: AbortSignal) => Promise<void>;
