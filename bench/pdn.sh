#!/usr/bin/env bash
# Times `makhos pdn` on a file and on ten copies of it, beside awk splitting the same text.
# Usage: bench/pdn.sh FILE
set -euo pipefail

makhos=${MAKHOS:-build/release/makhos}
file=${1:?usage: bench/pdn.sh FILE}
tenfold=$(mktemp)
trap 'rm -f "$tenfold"' EXIT
for _ in {1..10}; do cat "$file"; done >"$tenfold"

measure() {
    /usr/bin/time -f "$1: %e s elapsed, %U s user, %S s system, %M KB" "${@:2}" >/dev/null
}

measure "awk, counting words" awk '{ words += NF } END { print words }' "$file"
measure "pdn --json" "$makhos" pdn --json "$file"
measure "pdn" "$makhos" pdn "$file"
# No game reaches it, so every move of every game is compared.
measure "pdn --find" "$makhos" pdn --find B:WK1:BK32 "$file"
measure "pdn --json, ten copies" "$makhos" pdn --json "$tenfold"
