/**
 * Taking a secret out for good, and still undoably. History keeps only masked text. The originals are encrypted in this
 * device's cache, under a key that exists nowhere but in the receipt.
 */
import { bytesToHex, hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import { LemmaError } from '../errors';
import { readState, writeState } from '../files/device-state';
import { stemOf } from '../files/paths';
import { encode } from '../files/text-file';
import { maskSecrets } from '../text/secrets';
import type { Vault } from '../vault';
import { historyEntries, idOf } from './card-history';
import type { Change, Draft } from './draft';
import { historyPath, writeHistory } from './history';

const STATE = 'masked';
/** Each key encrypts one message, so the nonce need not vary. */
const CIPHER = { name: 'AES-GCM', iv: new Uint8Array(12) };

const cipherKey = (hex: string): Promise<CryptoKey> =>
  crypto.subtle.importKey('raw', hexToBytes(hex), CIPHER.name, false, ['encrypt', 'decrypt']);

export function masked({ path, before, after }: Change): Change {
  return { path, before: before && maskSecrets(before), after: after && maskSecrets(after) };
}

/** Masks every earlier version of these files, and gives the key to what they hold now. */
export async function maskHistory(vault: Vault, draft: Draft, paths: readonly string[]): Promise<string> {
  const { root } = vault.layout;
  const originals = draft.changes.filter(({ path }) => paths.includes(path));
  const names = originals.flatMap(({ path, before }) => [stemOf(path), idOf(before)]).filter(Boolean);
  const isOwn = ({ path, before, after }: Change): boolean =>
    names.includes(stemOf(path)) || names.includes(idOf(before ?? after));
  for (const entry of await historyEntries(vault, names)) {
    const changes = entry.changes.map((change) => (isOwn(change) ? masked(change) : change));
    if (JSON.stringify(changes) !== JSON.stringify(entry.changes))
      await draft.write(historyPath(root, entry.id), writeHistory(root, { ...entry, changes }));
  }
  draft.masks = paths;

  const key = bytesToHex(randomBytes(16));
  const plain = Uint8Array.from(encode(JSON.stringify(originals)));
  const sealed = await crypto.subtle.encrypt(CIPHER, await cipherKey(key), plain);
  const state = await readState(vault, STATE);
  await writeState(vault, STATE, state.set(draft.id, bytesToHex(new Uint8Array(sealed))));
  return key;
}

/** The changes of a masking as they really were. */
export async function unmasked(vault: Vault, id: string, key: string, kept: Change[]): Promise<Change[]> {
  try {
    const sealed = hexToBytes((await readState(vault, STATE)).get(id) as string);
    const plain = await crypto.subtle.decrypt(CIPHER, await cipherKey(key), sealed);
    const originals = JSON.parse(new TextDecoder().decode(plain)) as Change[];
    return kept.map((change) => originals.find(({ path }) => path === change.path) ?? change);
  } catch (cause) {
    const message =
      'History does not keep a masked secret. Only the whole id on the receipt brings it back, on the device that masked it.';
    throw new LemmaError('masked', message, { cause });
  }
}

/** An index keeps each card's opening words, and a sync tool may have brought other devices' indexes here. */
export async function replaceIndexCaches(vault: Vault): Promise<void> {
  const { host, layout } = vault;
  for (const name of (await host.files.list(layout.inRoot('cache')))?.files ?? [])
    if (name.endsWith('.bin')) await host.files.remove(layout.inRoot('cache', name));
  await vault.saveIndex(true);
}
