import type { Activity } from '../model';
import { count, namesIn, plan, sizeOf, toolCall, toolResult } from './activity';
import { asLabel, asRow, asRows, type Row } from './rows';

export function dshActivity(row: Row): Activity[] {
  const data = asRow(row.data);
  const id = asLabel(data.id) ?? '';
  switch (row.type) {
    case 'assistant/message': {
      if (!data.usage) return [];
      const { inputTokens, cacheWriteTokens, cacheReadTokens, outputTokens } = asRow(data.usage);
      const input = count(inputTokens) + count(cacheWriteTokens);
      return [{ type: 'usage', input, cached: count(cacheReadTokens), output: count(outputTokens) }];
    }
    case 'user/message': {
      const { kind, entries } = asRow(data.source);
      const skills: Activity[] =
        kind === 'skill-catalog' ? [{ type: 'skills', names: namesIn(entries) }] : [];
      return kind === 'user' ? [] : [{ type: 'injected', size: sizeOf(data.content) }, ...skills];
    }
    case 'request/header': {
      const tools = asRows(asRow(data.header).tools);
      return [{ type: 'tools', names: namesIn(tools), size: JSON.stringify(tools).length }];
    }
    case 'tool/call':
      return [toolCall(data.callId, data.name, data.arguments)];
    case 'tool/result': {
      // V4 puts on the message what was in its first block.
      const message = asRow(data.message);
      const result = 'toolCallId' in message ? message : asRow(asRows(message.content)[0]);
      const isError = result.isError === true || Boolean(data.error);
      return [toolResult(result.toolCallId ?? asRow(message.source).callId, result.content, isError)];
    }
    case 'todo/write':
      return [plan(data.todos)];
    case 'compaction/summary':
    case 'compaction/prune':
      return [
        {
          type: 'compaction',
          isPrune: row.type === 'compaction/prune',
          freed: count(data.shadowedTokenCount),
        },
      ];
    case 'approval/asked':
      return [{ type: 'asked', id }];
    case 'approval/decided':
      return [{ type: 'decided', id, outcome: asLabel(data.outcome) ?? '' }];
    case 'llm/retry':
      return [
        { type: 'retry', code: asLabel(asRow(data.failure).code) ?? '?', delayMs: count(data.delayMs) },
      ];
    case 'session/title-llm-request':
    case 'web/deepseek-search-llm-request':
      return [{ type: 'side-call', mostTokens: count(data.maxTokens ?? asRow(data.body).max_tokens) }];
    default:
      return [];
  }
}
