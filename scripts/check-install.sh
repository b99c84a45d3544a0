#!/usr/bin/env bash
# Installs `lemma` as users do, from a tarball and from a git URL, and runs it away from the checkout.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp -r "$project/scripts/sample" "$scratch/vault"
tarball=$(cd "$project" && npm pack --silent --pack-destination "$scratch" | tail -n 1)
for source in "$scratch/$tarball" "git+file://$project"; do
  prefix=$(mktemp -d "$scratch/prefix.XXXX")
  npm install --silent --prefix "$prefix" "$source"
  answer=$(cd "$scratch/vault" && HOME=$scratch "$prefix/node_modules/.bin/lemma" recall "spectral gap")
  grep -q rec-spectral-gap.md <<<"$answer"
  echo "lemma runs when installed from $source"
done
