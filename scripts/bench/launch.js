import { launchObsidian } from '../../test/host/launch.js';

export const DEVICE = 'bench';

/** The plugin in Chromium, with its chat pointed at the scripted `model`. */
export function launchWithModel(vault, model, lastChat) {
  const profiles = { custom: { baseUrl: model.origin, model: 'scripted', contextTokens: 1_000_000 } };
  const storage = {
    'vault-lemma-memory-device': JSON.stringify(DEVICE),
    'vault-lemma-memory-chat': JSON.stringify({ provider: 'custom', profiles, lastChat }),
  };
  return launchObsidian({ vault, data: { welcomed: true }, servers: [model.origin], device: { storage } });
}
