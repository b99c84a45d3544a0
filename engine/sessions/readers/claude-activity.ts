import type { Activity } from '../model';
import { count, plan, sizeOf, toolCall, toolResult } from './activity';
import { asArray, asLabel, asRow, asRows, type Row } from './rows';

/** A reader for one log. A reply spans several rows that repeat its usage, and the last has the final count. */
export function claudeActivity(): (row: Row) => Activity[] {
  const usages = new Map<unknown, Activity>();
  const usageIn = ({ id, usage, model }: Row): Activity[] => {
    if (!usage || model === '<synthetic>') return [];
    const tokens = asRow(usage);
    const latest: Activity = {
      type: 'usage',
      input: count(tokens.input_tokens) + count(tokens.cache_creation_input_tokens),
      cached: count(tokens.cache_read_input_tokens),
      output: count(tokens.output_tokens),
    };
    const earlier = usages.get(id);
    if (earlier) Object.assign(earlier, latest);
    else if (id !== undefined) usages.set(id, latest);
    return earlier ? [] : [latest];
  };
  return (row) => {
    if (row.forkedFrom) return [];
    if (row.type === 'system') return inNotice(row);
    if (row.type === 'attachment') return inAttachment(asRow(row.attachment));
    const message = asRow(row.message);
    if (row.isMeta === true) return [{ type: 'injected', size: sizeOf(message.content) }];
    return [...usageIn(message), ...asRows(message.content).flatMap(inBlock)];
  };
}

function inBlock(block: Row): Activity[] {
  if (block.type === 'tool_result') return [toolResult(block.tool_use_id, block.content, block.is_error)];
  if (block.type !== 'tool_use') return [];
  const call = toolCall(block.id, block.name, block.input);
  return block.name === 'TodoWrite' ? [call, plan(asRow(block.input).todos)] : [call];
}

function inNotice({ subtype, error, retryInMs, microcompactMetadata }: Row): Activity[] {
  if (subtype === 'api_error')
    return [{ type: 'retry', code: asLabel(asRow(error).status) ?? '?', delayMs: count(retryInMs) }];
  if (subtype !== 'compact_boundary' && subtype !== 'microcompact_boundary') return [];
  const freed = count(asRow(microcompactMetadata).tokensSaved);
  return [{ type: 'compaction', isPrune: subtype === 'microcompact_boundary', freed }];
}

function inAttachment({ type, content, addedNames }: Row): Activity[] {
  if (type === 'deferred_tools_delta')
    return [{ type: 'tools', names: asArray(addedNames).flatMap((name) => asLabel(name) ?? []) }];
  if (type !== 'skill_listing') return [];
  const names = [...(asLabel(content) ?? '').matchAll(/^- (\S+?):?(?: |$)/gm)].map((match) => match[1]!);
  return [{ type: 'skills', names }];
}
