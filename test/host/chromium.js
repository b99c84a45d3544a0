import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // Preconnects and DNS prefetches never pass through request interception.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM || candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its executable.');
  return path;
}

export function startChromium() {
  return chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS });
}
