#!/usr/bin/env bash
# Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as a user would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset NEO4J_URI

npm pack "$checkout" --silent --pack-destination "$scratch" >/dev/null
for source in "$scratch"/throughline-*.tgz "git+file://$checkout"; do
  cd "$(mktemp -d "$scratch/project.XXXX")"
  export THROUGHLINE_DATA="$PWD/data"
  echo '{}' >package.json
  npm install --silent "$source"
  printf 'tea,milk\nmilk,jam\ntea\n' >baskets.csv
  node_modules/.bin/throughline ingest shop baskets.csv >/dev/null
  node_modules/.bin/throughline query '{ corpus(name: "shop") { distance(from: "tea", to: "jam") { length } } }' | grep -q '"length":2'
  echo "Installed from $source, it ingests and answers."
done
