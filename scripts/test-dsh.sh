#!/usr/bin/env bash
# Installs dsh and the Node that it needs, apart from the project's dependencies, and runs the chat against it.
set -euo pipefail
cd "$(dirname "$0")/.."

export LEMMA_DSH="${LEMMA_DSH:-${TMPDIR:-/tmp}/lemma-dsh-0.1.0-rc.8}"
if [ ! -f "$LEMMA_DSH/installed" ]; then
  mkdir -p "$LEMMA_DSH/node" "$LEMMA_DSH/dsh"
  npm install --prefix "$LEMMA_DSH/node" --no-audit --no-fund --ignore-scripts \
    "node-$(node -p '(process.platform === "darwin" && process.arch === "arm64" ? "bin-" : "") + process.platform + "-" + process.arch')@24.24.0" pnpm@10.34.11
  # This release crashes at boot with newer cordis packages, and npm takes minutes to resolve its peers.
  cat >"$LEMMA_DSH/dsh/package.json" <<'JSON'
{
  "private": true,
  "dependencies": { "@deepseek-ai/dsh": "0.1.0-rc.8" },
  "pnpm": {
    "overrides": {
      "@deepseek-ai/cordis": "4.0.1",
      "@deepseek-ai/cordis-plugin-loader": "1.0.2",
      "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
      "@deepseek-ai/cordis-plugin-include": "1.0.6",
      "@deepseek-ai/cordis-plugin-timer": "1.1.3",
      "@deepseek-ai/cordis-plugin-group": "1.0.1"
    }
  }
}
JSON
  "$LEMMA_DSH/node/node_modules/.bin/pnpm" install --dir "$LEMMA_DSH/dsh" --config.node-linker=hoisted \
    --store-dir "$LEMMA_DSH/store" --ignore-scripts --no-frozen-lockfile --reporter=silent
  # The ACP bridge of that time takes its peers from dsh, one folder up.
  npm install --prefix "$LEMMA_DSH/dsh/bridge" --no-audit --no-fund --ignore-scripts --legacy-peer-deps \
    @deepseek-ai/dsh-acp@0.0.1-rc.1
  touch "$LEMMA_DSH/installed"
fi
npx vitest run --project dsh
