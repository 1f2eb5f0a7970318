# shellcheck shell=bash
# Gets libdispatch, and makes a copy of it that uses the Objective-C runtime's blocks.

# dispatch_library_in FOLDER: prints the library's path, or fails if FOLDER is no libdispatch.
dispatch_library_in() {
  local library
  for library in "$1"/{lib,lib64,lib/*-linux-gnu*}/libdispatch.so; do
    if [[ -e $library && -e $1/include/dispatch/dispatch.h ]]; then echo "$library" && return; fi
  done
  fail "$1 holds no lib/libdispatch.so and include/dispatch/dispatch.h"
}

# fetch_conda_dispatch FOLDER: installs it in FOLDER/env, with micromamba's caches beside it.
fetch_conda_dispatch() {
  [[ ! -e $1/complete ]] || return 0
  rm -rf "$1"
  mkdir -p "$1"
  # It would list the folder in the user's home. Their settings, such as a proxy, still hold.
  ln -s ~/.condarc ~/.mambarc "$1/"
  env HOME="$1" MAMBA_ROOT_PREFIX="$1/root" CONDA_PKGS_DIRS="$1/packages" XDG_CACHE_HOME="$1/cache" \
    micromamba create --yes --prefix "$1/env" --no-deps --override-channels --channel conda-forge \
    libdispatch=6.2
  touch "$1/complete"
}

# copy_dispatch FROM TO RUNTIME_LIBRARY
# Takes nothing else from FROM: its Block.h, libBlocksRuntime or libstdc++ would shadow the right one.
copy_dispatch() {
  local library=$2/lib/libdispatch.so runtime needed
  mkdir -p "$2"/{include,lib}
  cp -RL "$1"/include/{dispatch,os} "$2/include/"
  install -m 755 "$(dispatch_library_in "$1")" "$library"
  runtime=$(patchelf --print-soname "$3")
  for needed in $(patchelf --print-needed "$library"); do
    case $needed in
      libBlocksRuntime.* | libobjc.*) patchelf --remove-needed "$needed" "$library" ;;
    esac
  done
  patchelf --add-needed "$runtime" "$library"
  patchelf --set-soname libdispatch.so "$library"
  patchelf --set-rpath "\$ORIGIN" "$library"
}
