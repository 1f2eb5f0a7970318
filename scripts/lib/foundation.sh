# shellcheck shell=bash
# The build of Debian 12's Foundation, under build/foundation, that scripts/sdk installs and
# scripts/test-foundation tests; there is one with the plugin and one without. It finds its libraries
# and its configuration relative to itself, so a copy works in any prefix.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/steps.sh
source "$root/scripts/lib/steps.sh"
# shellcheck source=scripts/lib/dispatch.sh
source "$root/scripts/lib/dispatch.sh"
# shellcheck source=scripts/lib/gnustep-make.sh
source "$root/scripts/lib/gnustep-make.sh"

work=$root/build/foundation
logs=$work/logs
downloads=$work/downloads
debian=$work/debian           # Debian's gnustep-make, as it comes.
dispatch_files=$work/dispatch # What libdispatch adds to a prefix; empty without GCD.
own_runtime=$work/prefix
wants_plugin=yes

# provide_foundation RUNTIME DISPATCH
# RUNTIME is an installed runtime, or empty to build Baton. DISPATCH is an installed libdispatch,
# "none", or empty for conda-forge's. Sets $runtime, $runtime_libraries and the stage's environment.
# Foundation is compiled with the runtime's plugin, if it has one and $wants_plugin is yes.
provide_foundation() {
  runtime=${1:-$own_runtime}
  dispatch=$2
  need_plain_path "$work"
  is_debian || fail "this needs Debian 12, whose Foundation it fetches"
  [[ -z $dispatch || $dispatch == none ]] || dispatch_library_in "$dispatch" >/dev/null
  need_packages clang-19 lld-19 make dpkg-dev patchelf pkg-config tzdata libffi-dev libicu-dev \
    libxml2-dev libxslt1-dev zlib1g-dev
  [[ -n $1 ]] || need_packages cmake ninja-build libstdc++-12-dev robin-map-dev libatomic-ops-dev \
    llvm-19-dev libclang-19-dev

  mkdir -p "$logs" "$work/tmp"
  export TMPDIR=$work/tmp TEMP=$work/tmp
  [[ -n $1 ]] || step build_baton
  step fetch_sources
  provide_dispatch
  choose_flavour
  enter_stage

  local inputs
  inputs=$(foundation_inputs)
  if [[ ! -e $flavour/built-from || $(<"$flavour/built-from") != "$inputs" ]]; then
    step unpack_sources
    step configure_foundation
    step build_foundation
    echo "$inputs" >"$flavour/built-from"
  fi
  link_runtime_into_stage
}

choose_flavour() {
  plugin=$runtime/lib/baton/inline-19.so
  flavour=$work/fast
  if [[ $wants_plugin != yes || ! -e $plugin ]]; then plugin='' flavour=$work/plain; fi
  base=$flavour/base                    # Foundation's sources and tests.
  stage=$flavour/stage                  # The prefix in which Foundation is built and tested.
  foundation_files=$flavour/files$stage # What Foundation adds to a prefix.
  # The runtime's path may not suit a makefile.
  mkdir -p "$flavour"
  [[ -z $plugin ]] || cp "$plugin" "$flavour/inline.so"
  make_options=(-j"$(nproc)" OPTFLAG=-O2 AUTO_DEPENDENCIES=no
    "OBJCFLAGS=-w -Wno-implicit-function-declaration${plugin:+ -fpass-plugin=$flavour/inline.so}")
}

build_baton() {
  cd "$root" || exit
  cmake --preset release -DBUILD_TESTING=OFF -B "$work/baton"
  cmake --build "$work/baton" --parallel "$(nproc)"
  rm -rf "$own_runtime"
  DESTDIR='' cmake --install "$work/baton" --prefix "$own_runtime"
}

# Uses the system's own mirror, with private package lists: it needs no root and no deb-src line.
fetch_sources() {
  [[ ! -e $downloads/complete ]] || return 0
  local mirror options
  # shellcheck disable=SC2016 # These are apt's fields.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Release: bookworm' 'Component: main' | sed -n 1p)
  [[ -n $mirror ]] || fail "apt has no source for Debian 12 (bookworm main)"
  rm -rf "$downloads"
  mkdir -p "$downloads"/{lists/partial,cache}
  cd "$downloads" || exit
  options="arch=$(dpkg --print-architecture)"
  options+=" signed-by=/usr/share/keyrings/debian-archive-keyring.gpg"
  printf "%s [$options] %s bookworm main\n" deb "$mirror" deb-src "$mirror" >sources.list
  local apt=(apt-get -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Acquire::Languages=none
    -o Acquire::Retries=3)
  "${apt[@]}" update
  "${apt[@]}" source --download-only gnustep-base
  "${apt[@]}" download gnustep-make gnustep-common autotools-dev
  rm -r lists cache
  touch complete
}

fetch_libdispatch() { fetch_conda_dispatch "$work/conda"; }

provide_dispatch() {
  rm -rf "$dispatch_files"
  mkdir "$dispatch_files"
  runtime_libraries=(-lobjc)
  if [[ -z $dispatch ]] && command -v micromamba >/dev/null; then
    step fetch_libdispatch
    dispatch=$work/conda/env
  fi
  [[ -n $dispatch && $dispatch != none ]] || return 0
  copy_dispatch "$dispatch" "$dispatch_files" "$runtime/lib/libobjc.so"
  runtime_libraries+=(-ldispatch)
}

has_dispatch() { [[ -e $dispatch_files/lib/libdispatch.so ]]; }

# The caller may have another GNUstep, or flags for other work, in the environment.
enter_stage() {
  unset "${!GNUSTEP_@}" LIBRARY_COMBO RUNTIME_VERSION MAKEFLAGS DESTDIR {C,CPP,CXX,OBJC,LD}FLAGS
  export CC=clang-19 CXX=clang++-19 GNUSTEP_INSTALLATION_DOMAIN=SYSTEM
  export GNUSTEP_MAKEFILES=$stage/share/GNUstep/Makefiles
  export PATH=$stage/bin:$PATH LD_LIBRARY_PATH=$stage/lib:$runtime/lib
}

foundation_inputs() {
  {
    cat "$root"/scripts/lib/{foundation,gnustep-make}.sh
    echo "$stage"
    [[ -z $plugin ]] || sha256sum <"$plugin"
    (cd "$runtime/include" && find -L objc -type f -exec sha256sum {} + | sort)
    (cd "$dispatch_files" && find . -type f -exec sha256sum {} + | sort)
  } | sha256sum
}

link_runtime_into_stage() {
  rm -f "$stage"/lib/libobjc.so*
  ln -s "$runtime"/lib/libobjc.so* "$stage/lib/"
}

unpack_sources() {
  rm -rf "$debian" "$stage" "$base" "$flavour"/{files,built-from}
  local package
  for package in "$downloads"/*.deb; do dpkg-deb --extract "$package" "$debian"; done
  set_up_gnustep_make "$debian" "$stage" "$stage" "${runtime_libraries[@]}"
  # What runs in the stage must leave the user's home alone.
  sed -i "s|^GNUSTEP_USER_[A-Z_]*=|&$stage/home/|" "$stage/etc/GNUstep/GNUstep.conf"
  mkdir -p "$stage"/{include,lib}
  cp -R "$dispatch_files/." "$stage/"
  find "$runtime/include/" -maxdepth 1 \( -name objc -o -name 'Block*.h' \) \
    -exec cp -RL -t "$stage/include/" {} +
  link_runtime_into_stage

  dpkg-source --no-check --no-copy --extract "$downloads"/gnustep-base_*.dsc "$base"
  # It casts nil to a union that has an id member, but libobjc2's API defines nil as NULL.
  sed -i -E 's/\((GSIArrayItem|GSIMapKey)\)nil/(\1)(id)nil/g' "$base"/Source/*.m
}

configure_foundation() {
  cd "$base" || exit
  local gcd=disable
  if has_dispatch; then gcd=enable; fi
  ./configure "--$gcd-libdispatch" --disable-zeroconf --disable-tls --disable-nsurlsession \
    --with-config-file=../etc/GNUstep/GNUstep.conf \
    --with-default-config="$stage/etc/GNUstep/GNUstep.conf" --with-installation-domain=SYSTEM \
    CFLAGS='-O0 -Wno-implicit-function-declaration' CPP="$CC -E" \
    CPPFLAGS="-I$stage/include" LDFLAGS="-fuse-ld=lld -L$stage/lib"
  # It carries on without a libdispatch that it cannot use.
  ! has_dispatch || grep -x GNUSTEP_BASE_HAVE_LIBDISPATCH_RUNLOOP=1 config.mak ||
    fail "Foundation cannot use the libdispatch in $dispatch; see $base/config.log"
}

# Installs folder by folder, because the top makefile edits /etc/services and that of the time
# zones uses /tmp.
build_foundation() {
  local folder file
  for folder in Source Resources Tools; do
    make -C "$base/$folder" "${make_options[@]}" install DESTDIR="$flavour/files"
  done
  cd "$foundation_files" || exit
  tar -xf "$base/NSTimeZones/NSTimeZones.tar" --no-same-owner \
    -C lib/GNUstep/Libraries/gnustep-base/Versions/*/Resources
  install -D -m 644 -t share/GNUstep/Makefiles/Additional "$base/base.make"
  for file in bin/* lib/libgnustep-base.so.*.*.*; do
    patchelf --set-rpath "\$ORIGIN/../lib" "$file"
  done
  cp -R . "$stage/"
}
