/** Who a card says wrote it, against what was recorded when it was written. */
import { readText } from '../../files/text-file';
import { parseObject } from '../../text/json';
import type { Spotted } from '../finding';
import type { Survey } from '../survey';

const ORIGINS = ['agent', 'user', 'imported'];
/** Where dsh-math-memory noted whose each card was when it first saw it. */
const FIRST_SEEN = 'cache/card-origin.jsonl';

/** With no record against it a claim stands, as it does once the user has confirmed the card. */
export async function unjustifiedOrigins({ live, vault: { host, layout, log } }: Survey): Promise<Spotted[]> {
  const rows =
    ((await readText(host.files, layout.inRoot(FIRST_SEEN)).catch(() => null)) ?? '').match(/\{.*\}/g) ?? [];
  const agents = new Set(
    rows.map(parseObject).flatMap(({ rel, origin }) =>
      origin === 'agent'
        ? layout.inRoot(
            String(rel)
              .replaceAll('\\', '/')
              .replace(/^\.deepseek\//, ''),
          )
        : [],
    ),
  );
  const found: Spotted[] = [];
  for (const { path, card, declaredOrigin: origin, verifiedBy, isEditable } of live) {
    if (origin === '' || origin === 'agent' || verifiedBy === 'user') continue;
    await host.breathe();
    const isAgents = agents.has(path) || log.about('written-by-model', card.id).length > 0;
    if (!isAgents && ORIGINS.includes(origin)) continue;
    const fix = isAgents && isEditable ? ({ action: 'credit-agent', safe: false } as const) : undefined;
    found.push({ check: 'unjustified-origin', path, evidence: `origin: ${origin}`, fix });
  }
  return found;
}
