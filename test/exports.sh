#!/usr/bin/env bash
# exports.sh LIBRARY HEADER: the library exports the header's functions, and nothing else.
set -euo pipefail
diff <(nm -D --defined-only "$1" | awk '{print $3}' | sort) \
  <(sed -nE 's/^CLX_API [^(]*(clx_[a-z0-9_]+)\(.*/\1/p' "$2" | sort)
