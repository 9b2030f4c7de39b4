#!/usr/bin/env bash
# readme.sh README BUILD: the README's example builds without warnings, and prints what the README says.
set -euo pipefail
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p;}" "$2"; }
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
block c "$1" >"$folder/example.c"
read -ra flags < <(PKG_CONFIG_PATH="$2/meson-uninstalled" pkg-config --cflags --libs clindex)
read -ra extra <<<"${CFLAGS:-}"
cc -std=c11 -Wall -Wextra -Wpedantic -Werror "${extra[@]}" "$folder/example.c" "${flags[@]}" -o "$folder/example"
LD_LIBRARY_PATH="$2/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$folder/example" | diff - <(block text "$1")
