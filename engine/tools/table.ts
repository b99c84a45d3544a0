import { LEARNING_TOOL } from './learning-tool';
import { READING_TOOLS } from './reading-tools';
import type { Tool } from './tool';
import { WRITING_TOOLS } from './writing-tools';

/** Every request to a model pays for this table, so it stays near twelve tools and 8 KB of schema. */
export const TOOLS: readonly Tool[] = [...READING_TOOLS, ...WRITING_TOOLS, LEARNING_TOOL];
