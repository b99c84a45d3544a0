/** The whole memory as one zip file, with the hash of every file in it. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { unzipSync, Zip, ZipDeflate } from 'fflate';
import { ROOT_MARKER } from '../cards/layers';
import { LemmaError, messageOf, type Reason } from '../errors';
import { isMarkdown, within } from '../files/paths';
import { readAhead, statsOf } from '../files/read-ahead';
import { decode, encode } from '../files/text-file';
import { walk } from '../files/walk';
import { parseObject } from '../text/json';
import type { Host } from '../host';
import type { Vault } from '../vault';
import { LEFTOVER } from './root-search';

interface Manifest {
  format: 'lemma-memory-backup-1';
  created: string;
  files: Record<string, string>;
}

const MANIFEST = 'manifest.json';
const FOLDER = 'memory-root';
/** Unpacked. A memory of a thousand long conversations is some tens of megabytes. */
export const BACKUP_LIMIT = 1024 ** 3;

/** A zip counts its files in 16 bits, and fflate writes no Zip64. */
export const MOST_BACKED_UP = 65_000;
/** Room for one file's path and hash. */
const MANIFEST_LINE = 1000;
/** Bytes that take a few milliseconds to pack. */
const SLICE = 64 * 1024;

const hashOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));

/** What belongs to one device or one place stays out, and so does any path that could lead elsewhere. */
function belongsInBackup(pathInRoot: string): boolean {
  const isPlain =
    pathInRoot.split('/').every((part) => part !== '' && part[0] !== '.') &&
    !/\\|^[a-z]:|\p{Cc}/iu.test(pathInRoot);
  return (
    isPlain &&
    !/^cache\//i.test(pathInRoot) &&
    !pathInRoot.endsWith(ROOT_MARKER) &&
    !LEFTOVER.test(pathInRoot)
  );
}

export async function rootFiles({ host, layout }: Vault): Promise<string[]> {
  const found = await walk(
    host.files,
    layout.root,
    (folder) => belongsInBackup(`${within(layout.root, folder)}/_`),
    () => true,
  );
  const [problem] = found.unreadable;
  if (problem) throw new LemmaError('unreadable', problem.message, { path: problem.path });
  return found.markdown
    .map((path) => within(layout.root, path)!)
    .filter(belongsInBackup)
    .sort();
}

/** A backup that could not be restored must not be made. */
function checkFits(files: number, bytes: number): void {
  if (files <= MOST_BACKED_UP && bytes + files * MANIFEST_LINE <= BACKUP_LIMIT) return;
  throw new LemmaError(
    'too_large',
    `A backup holds up to ${MOST_BACKED_UP} files and 1 GB. Copy the memory folder instead, or delete old months of its history.`,
  );
}

/** Packs a slice of one file at a time, so that the window can draw between them. `add` gives the file's hash. */
function zipWriter(host: Host): {
  add: (name: string, bytes: Uint8Array) => Promise<string>;
  end: () => Promise<Uint8Array>;
} {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  return {
    async add(name, bytes) {
      const [file, hash] = [new ZipDeflate(name), sha256.create()];
      zip.add(file);
      for (let start = 0; ; start += SLICE) {
        const [slice, isLast] = [bytes.subarray(start, start + SLICE), start + SLICE >= bytes.length];
        file.push(slice, isLast);
        hash.update(slice);
        await host.breathe();
        if (isLast) return bytesToHex(hash.digest());
      }
    },
    async end() {
      zip.end();
      const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
      let at = 0;
      for (const piece of pieces) {
        whole.set(piece, at);
        at += piece.length;
        await host.breathe();
      }
      return whole;
    },
  };
}

export async function makeBackup(vault: Vault): Promise<{ bytes: Uint8Array; files: number }> {
  const { host, layout } = vault;
  await vault.purge();
  return vault.store.locked(async () => {
    const manifest: Manifest = {
      format: 'lemma-memory-backup-1',
      created: new Date(host.now()).toISOString(),
      files: {},
    };
    const paths = await rootFiles(vault);
    if (paths.length === 0)
      throw new LemmaError('not_found', `There is no memory in ${layout.root} to back up.`, {
        reason: 'no_memory',
      });
    const stats = await statsOf(
      host,
      paths.map((path) => layout.inRoot(path)),
    );
    checkFits(
      paths.length,
      stats.reduce((sum, stat) => sum + (stat?.size ?? 0), 0),
    );
    const zip = zipWriter(host);
    for await (const [path, reading] of readAhead(host, paths, (one) =>
      host.files.read(layout.inRoot(one)),
    )) {
      manifest.files[path] = await zip.add(`${FOLDER}/${path}`, (await reading) ?? new Uint8Array());
    }
    await zip.add(MANIFEST, encode(JSON.stringify(manifest, null, 1)));
    return { bytes: await zip.end(), files: paths.length };
  });
}

/** The files of a backup by their path in the root, text where they are Markdown, or the reason not to trust it. */
export function readBackup(bytes: Uint8Array): { created: string; files: Map<string, string | Uint8Array> } {
  try {
    const names = new Set<string>();
    let total = 0;
    // The whole listing is checked before anything is unpacked.
    unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        if ((total += Math.max(size, originalSize)) > BACKUP_LIMIT)
          throw unsound('unpacks_too_large', 'it unpacks to more than 1 GB');
        if (names.size === names.add(name).size) throw unsound('stray_file', `it holds ${name} twice`, name);
        return false;
      },
    });
    const entries = unzipSync(bytes, { filter: ({ name }) => !name.endsWith('/') });
    const { [MANIFEST]: listing, ...rest } = entries;
    const manifest = parseObject(new TextDecoder().decode(listing)) as Partial<Manifest>;
    if (manifest.format !== 'lemma-memory-backup-1' || !manifest.files)
      throw unsound('no_manifest', 'it has no manifest of ours');

    const files = new Map<string, string | Uint8Array>();
    for (const [name, content] of Object.entries(rest)) {
      const path = within(FOLDER, name);
      if (path === null || !belongsInBackup(path))
        throw unsound('stray_file', `${name} would lie outside the memory`, name);
      if (manifest.files[path] !== hashOf(content))
        throw unsound('changed_file', `${path} does not match its hash`, path);
      files.set(path, isMarkdown(path) ? asTextIfPossible(content) : content);
    }
    const missing = Object.keys(manifest.files).find((path) => !files.has(path));
    if (missing !== undefined || files.size === 0)
      throw unsound('missing_file', `${missing ?? 'every file'} is missing`, missing);
    return { created: String(manifest.created), files };
  } catch (error) {
    throw error instanceof LemmaError ? error : unsound('not_a_zip', messageOf(error));
  }
}

function unsound(reason: Reason, why: string, path?: string): LemmaError {
  return new LemmaError('bad_backup', `This is not a sound backup: ${why}. Nothing was changed.`, {
    reason,
    path,
  });
}

function asTextIfPossible(bytes: Uint8Array): string | Uint8Array {
  try {
    return decode(bytes, '');
  } catch {
    return bytes; // It was unreadable when it was backed up, and comes back as it was.
  }
}
