import type { Activity } from '../model';
import { count, plan, toolCall, toolResult } from './activity';
import { asLabel, asRow, parseRow, type Row } from './rows';

/** A reader for one log. Codex repeats a token count whenever its rate limits change. */
export function codexActivity(): (row: Row, payload: Row) => Activity[] {
  let lastCount = '';
  return (row, payload) => {
    if (row.type === 'compacted') return [{ type: 'compaction', isPrune: false, freed: 0 }];
    switch (payload.type) {
      case 'token_count': {
        const { last_token_usage: usage } = asRow(payload.info);
        if (!usage || JSON.stringify(payload.info) === lastCount) return [];
        lastCount = JSON.stringify(payload.info);
        const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = asRow(usage);
        return [
          {
            type: 'usage',
            input: count(input) - count(cached),
            cached: count(cached),
            output: count(output),
          },
        ];
      }
      case 'function_call':
      case 'custom_tool_call': {
        const call = toolCall(payload.call_id, payload.name, payload.arguments ?? payload.input);
        return payload.name === 'update_plan'
          ? [call, plan(parseRow(asLabel(payload.arguments) ?? '')?.plan)]
          : [call];
      }
      case 'local_shell_call':
        return [toolCall(payload.call_id, 'shell', payload.action)];
      case 'function_call_output':
      case 'custom_tool_call_output':
        return [toolResult(payload.call_id, payload.output, false)];
      default:
        return [];
    }
  };
}
