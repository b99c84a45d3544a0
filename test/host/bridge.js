import { FolderWatcher } from './folder-watcher.js';
import { StrictAdapter } from './strict-adapter.js';

const WRITES_ONE_PATH = ['write', 'writeBinary', 'append', 'appendBinary', 'mkdir', 'rmdir', 'remove'];
const WRITES_TWO_PATHS = ['rename', 'copy'];

/**
 * Answers the page's adapter calls and tells it of changes on disk; `page/adapter.js` is the other end.
 * A bare DevTools binding is used because routed requests and `exposeFunction` cost more per call.
 * Returns a function that stops it.
 */
export async function connectVault(page, folder, onError) {
  const adapter = new StrictAdapter(folder);
  const session = await page.context().newCDPSession(page);
  let watching = false;
  let closed = false;

  const send = (message) =>
    session
      .send('Runtime.evaluate', { expression: `receiveFromDisk(${JSON.stringify(message)})` })
      .then(
        ({ exceptionDetails }) =>
          exceptionDetails && onError(new Error(exceptionDetails.exception.description)),
      )
      .catch((error) => closed || onError(error));
  const watcher = new FolderWatcher(folder, (changes) => send({ changes, external: true, replies: [] }));

  async function perform(method, args) {
    if (method === 'watch') {
      watching = true;
      return watcher.start();
    }
    if (method === 'readBinary') return Buffer.from(await adapter.readBinary(args[0])).toString('base64');
    if (!method.endsWith('Binary')) return adapter[method](...args);
    return adapter[method](args[0], new Uint8Array(Buffer.from(args[1], 'base64')).buffer, args[2]);
  }

  async function answer(calls) {
    const replies = [];
    const written = [];
    for (const { id, method, args } of calls) {
      try {
        replies.push({ id, value: await perform(method, args) });
        if (WRITES_ONE_PATH.includes(method)) written.push(args[0]);
        if (WRITES_TWO_PATHS.includes(method)) written.push(...args);
      } catch (error) {
        replies.push({ id, error: error.message });
      }
    }
    // The plugin's own writes raise their events before the call resolves.
    const changes = watching ? watcher.reconcile(written.filter((path) => path !== '' && path !== '/')) : [];
    await send({ changes, external: false, replies });
  }

  session.on('Runtime.bindingCalled', ({ name, payload }) => {
    if (name === 'sendToDisk' && !closed) answer(JSON.parse(payload)).catch(onError);
  });
  await session.send('Runtime.enable');
  await session.send('Runtime.addBinding', { name: 'sendToDisk' });

  return () => {
    closed = true;
    watcher.close();
  };
}
