#!/usr/bin/env bash
# simulated.sh PROGRAM: runs a test on Oclgrind, which must report nothing. It exits with 0 even when it does.
set -euo pipefail
command -v oclgrind >/dev/null || exit 77
log=$(mktemp)
trap 'rm -f "$log"' EXIT
env -u CLINDEX_DEVICE oclgrind --data-races --check-api --log "$log" "$@"
head -n 100 "$log"
[ ! -s "$log" ]
