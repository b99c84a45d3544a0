/** Users get only the bundle, so the notices that its libraries' licences ask for go at its end. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { groupBy } from '../engine/group-by';

const COPYRIGHT = /^\s*Copyright (?!\[).*/gm;

function noticeOf(folder: string): { credit: string; terms: string } {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  const text = file ? readFileSync(join(folder, file), 'utf8') : '';
  const holders = text.match(COPYRIGHT) ?? [];
  // Longer licences may be given by their address.
  const short = /Apache License/.test(text)
    ? undefined
    : /(?:Permission|Redistribution) [^]*/.exec(text)?.[0];
  const terms = short ?? `https://spdx.org/licenses/${license}.html`;
  return {
    credit: [name, ...holders.map((line) => line.trim())].join(', '),
    terms: terms.replace(/\s+/g, ' ').replace(/['“”]/g, '"').trim(),
  };
}

export function noticesFor({ outputs }: Metafile): string {
  const used = Object.values(outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path]!.bytesInOutput > 0),
  );
  const folders = new Set(
    used.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const groups = groupBy([...folders].sort().map(noticeOf), ({ terms }) => terms);
  const text = [...groups]
    .map(([terms, notices]) => [...notices.map(({ credit }) => credit), terms].join('\n'))
    .join('\n\n');
  return `/*! Includes these libraries.\n\n${text.replaceAll('*/', '* /')}\n*/\n`;
}
