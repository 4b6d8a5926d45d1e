#!/usr/bin/env bash
# Runs a throwaway PostgreSQL in FOLDER, reachable only by the socket there, until it is signalled
# or its parent ends. Usage: postgres.sh FOLDER
set -euo pipefail
folder=$1
programs=$(find /usr/lib/postgresql -name initdb -printf '%h\n' 2>/dev/null | sort -V | tail -1) || true
PATH=${programs:+$programs:}$PATH

as_owner=(setpriv --pdeathsig QUIT)
if ((EUID == 0)); then # PostgreSQL refuses to run as root
    chown postgres "$folder"
    as_owner+=(--reuid postgres --regid postgres --clear-groups)
fi
cd "$folder"
[[ -d data ]] ||
    "${as_owner[@]}" initdb --no-sync --auth trust --username makhos --encoding UTF8 --no-locale data
exec "${as_owner[@]}" postgres -D data -k "$folder" -c listen_addresses=
