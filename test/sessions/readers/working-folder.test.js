import { expect, it } from 'vitest';
import { pathBelow } from '../../../engine/sessions/readers/working-folder';

it.each([
  ['/tmp/vault', '/tmp/vault/'],
  ['/tmp/数学笔记/代数/', '/tmp/数学笔记'],
  ['/tmp/cafe\u0301', '/tmp/caf\u00e9'],
  ['c:/users/Li/VAULT/notes', 'C:\\Users\\li\\Vault\\'],
  ['\\\\?\\D:\\笔记', 'd:\\笔记'],
  ['\\\\?\\UNC\\nas\\notes\\a', '\\\\NAS\\notes'],
  ['D:\\notes', 'D:\\'],
])('%s is in %s', (cwd, vault) => expect(pathBelow(cwd, vault)).not.toBeNull());

it.each([
  ['/tmp/vault2', '/tmp/vault'],
  ['/tmp', '/tmp/vault'],
  ['/tmp/vault/../other', '/tmp/vault'],
  ['/tmp/Vault', '/tmp/vault'],
  ['D:\\vault', 'C:\\vault'],
  ['tmp/vault', '/tmp/vault'],
  [undefined, '/tmp/vault'],
  ['/tmp/vault', ''],
])('%s is not in %s', (cwd, vault) => expect(pathBelow(cwd, vault)).toBeNull());
