/** Preloaded into `lemma`: the process gets SIGKILL just before the KILL_AT-th time that it replaces or removes a file. */
import fs from 'node:fs';

let steps = 0;
for (const [owner, name] of [
  [fs, 'rename'],
  [fs.promises, 'rm'],
]) {
  const real = owner[name];
  owner[name] = (...args) => {
    if (++steps === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
