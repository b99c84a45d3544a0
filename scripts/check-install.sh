#!/usr/bin/env bash
# Installs `lemma` as users do, from a tarball and from a git URL, and runs it away from the checkout.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp -r "$project/scripts/sample" "$scratch/vault"
tarball=$(cd "$project" && npm pack --silent --pack-destination "$scratch" | tail -n 1)
# A repository of the working tree, so that uncommitted changes are checked too.
git init --quiet --bare "$scratch/repo.git"
snapshot() { git -C "$project" --git-dir="$scratch/repo.git" --work-tree=. -c user.name=check -c user.email=check@localhost "$@"; }
snapshot add --all
snapshot commit --quiet --message snapshot

for source in "$scratch/$tarball" "git+file://$scratch/repo.git"; do
  prefix=$(mktemp -d "$scratch/prefix.XXXX")
  npm install --loglevel=error --global --prefix "$prefix" "$source"
  answer=$(cd "$scratch/vault" && HOME=$scratch "$prefix/bin/lemma" recall "spectral gap")
  grep -q rec-spectral-gap.md <<<"$answer"
  echo "lemma runs when installed from $source"
done
