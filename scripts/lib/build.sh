# shellcheck shell=bash
# What the scripts that build Baton share. Sourcing it moves to the top of the repository.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cd "$root" || exit
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

need_build_packages() {
  need_packages cmake make ninja-build clang-19 lld-19 llvm-19 libstdc++-12-dev robin-map-dev \
    libatomic-ops-dev
}

# A folder that is configured already keeps its generator.
configure() {
  local generator=${CMAKE_GENERATOR:-Unix Makefiles}
  if command -v ninja >/dev/null; then generator=${CMAKE_GENERATOR:-Ninja}; fi
  CMAKE_GENERATOR=$generator cmake --log-level=WARNING "$@"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  echo "error: this failed: $*" >&2
  return 1
}

# build FOLDER [ARGUMENT...]
build() { cmake --build "$1" --parallel "$(nproc)" "${@:2}"; }
