import { NodeFiles } from '../../src/node/node-files';

/**
 * Real files whose `step`th write or removal fails. With `crash`, so does every later one, which leaves the disk
 * as a killed process would; with `tear`, the failing write first lands half way, as it can on a phone.
 */
export function failingFiles(folder, step, { crash = false, tear = false } = {}) {
  const files = new NodeFiles(folder.root, 'blocking');
  let steps = 0;
  for (const name of ['write', 'remove', 'removeFolder', 'moveFolder']) {
    const real = files[name].bind(files);
    files[name] = async (path, data) => {
      steps++;
      if (steps < step || (steps > step && !crash)) return real(path, data);
      files.hasFailed = true;
      if (tear && steps === step && name === 'write')
        await real(path, Buffer.from(data).subarray(0, data.length >> 1));
      throw new Error('ENOSPC: no space left on device');
    };
  }
  return Object.assign(files, { writesAtomically: !tear, hasFailed: false });
}
