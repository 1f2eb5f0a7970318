# shellcheck shell=bash
# What the scripts that run a compiler share. They are all called as
#   SCRIPT CLANG PLUGIN SOURCE_DIR RUNTIME HARNESS JOB [ARGUMENT]
set -euo pipefail
clang=$1 root=$3 runtime=$4 harness=$5
plugin=("-fpass-plugin=$2" -fverify-intermediate-code)
here=$root/tests/behaviour/plugin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$*" >&2
  exit 1
}

plain() {
  "$clang" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions -I"$root/include" \
    -I"$here/../support" -fno-crash-diagnostics "$@"
}

fast() { plain "${plugin[@]}" "$@"; }

# link PROGRAM INPUT...
link() {
  "$clang" -o "$@" "$harness" "$runtime" "-Wl,-rpath,$(dirname "$runtime")" -pthread
}
