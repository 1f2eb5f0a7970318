# shellcheck shell=bash
# Builds the SDK under build/foundation, for scripts/sdk to install and scripts/test-foundation to
# test. Foundation comes in two flavours: "fast", compiled with the plugin, and "plain".

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/steps.sh
source "$root/scripts/lib/steps.sh"
# shellcheck source=sdk/scripts/sources.sh
source "$root/sdk/scripts/sources.sh"
# shellcheck source=sdk/scripts/needs.sh
source "$root/sdk/scripts/needs.sh"
# shellcheck source=sdk/scripts/gnustep-make.sh
source "$root/sdk/scripts/gnustep-make.sh"
# shellcheck source=sdk/scripts/upstream.sh
source "$root/sdk/scripts/upstream.sh"
# shellcheck source=sdk/scripts/image.sh
source "$root/sdk/scripts/image.sh"

work=$root/build/foundation
logs=$work/logs
upstream=$work/upstream

# What a caller may change before build_sdk.
archives=$work/downloads
may_download=yes
runtime='' # An installed runtime, or empty to build Baton.
wants_plugin=yes

language_flags=(-fobjc-runtime=gnustep-2.2 -fobjc-arc -fobjc-arc-exceptions -fblocks -fexceptions
  -fobjc-exceptions -pthread -DGNUSTEP -DGNUSTEP_BASE_LIBRARY=1 -DGNUSTEP_RUNTIME=1
  -D_NONFRAGILE_ABI=1 -D_NATIVE_OBJC_EXCEPTIONS)

use_runtime() {
  [[ -e $1/lib/libobjc.so && -d $1/include/objc ]] || fail "$1 holds no lib/libobjc.so and include/objc"
  runtime=$1
}

build_sdk() {
  prepare_system
  [[ $may_download == no || -z $(missing_pins) ]] || step fetch_sources
  if [[ -z $runtime ]]; then
    runtime=$work/prefix
    step build_baton
  fi
  choose_flavour

  local inputs
  step_once "$upstream/libdispatch.done" "$(pin_of swiftlang)" configure_dispatch
  step build_dispatch
  inputs=$(upstream_inputs)
  step_once "$upstream/base.done" "$inputs" configure_make configure_foundation
  step_once "$upstream/corebase.done" "$(pin_of gnustep-corebase)" configure_corebase
  [[ -z $plugin ]] || inputs+=$(sha256sum <"$plugin")
  step_once "$base.done" "$inputs" build_foundation
  step write_headers
  step build_libraries
}

prepare_system() {
  local builds_baton=yes
  [[ -z $runtime ]] || builds_baton=no
  need_plain_path "$work"
  mkdir -p "$logs" "$upstream" "$work/tmp"
  export TMPDIR=$work/tmp TEMP=$work/tmp
  # A system that only derives from Debian has other packages.
  if is_debian && grep -qx ID=debian /etc/os-release; then
    install_sdk_packages
    [[ $builds_baton == no ]] || install_baton_packages
  fi
  check_needs "$builds_baton"
}

choose_flavour() {
  flavour=fast plugin=$work/inline.so
  local installed=$runtime/lib/baton/inline-$clang_version.so
  if [[ $wants_plugin == yes && -e $installed ]]; then
    # The runtime's path may not suit a makefile.
    cmp -s "$installed" "$plugin" || cp "$installed" "$plugin"
  else
    flavour=plain plugin=''
  fi
  base=$upstream/base-$flavour
}

# enter_prefix PREFIX: for its gnustep-make, whatever GNUstep or flags the environment has.
enter_prefix() {
  unset "${!GNUSTEP_@}" LIBRARY_COMBO RUNTIME_VERSION MAKEFLAGS DESTDIR {C,CPP,CXX,OBJC,LD}FLAGS
  local name=${clang##*/}
  export CC=$clang CXX=${clang%/*}/${name/clang/clang++} GNUSTEP_INSTALLATION_DOMAIN=SYSTEM
  export GNUSTEP_MAKEFILES=$1/share/GNUstep/Makefiles PATH=$1/bin:$PATH LD_LIBRARY_PATH=$1/lib
}

upstream_inputs() {
  {
    pin_of gnustep-make
    pin_of gnustep-base
    cat "$root"/sdk/scripts/{upstream,gnustep-make}.sh
    "$clang" --version
    pkg-config --modversion "${modules[@]}" libcurl
    # Foundation sees what the runtime declares, but not its comments.
    cat "$runtime"/include/objc/{objc,runtime,objc-arc,hooks,slot,capabilities}.h | grep -v '^ *//'
  } | sha256sum
}

build_baton() {
  cd "$root" || exit
  cmake --preset release -DBUILD_TESTING=OFF -DCMAKE_INSTALL_LIBDIR=lib -B "$work/baton"
  cmake --build "$work/baton" --parallel "$(nproc)"
  rm -rf "$runtime"
  DESTDIR='' cmake --install "$work/baton" --prefix "$runtime"
}

# CMake only writes libdispatch's config_ac.h. sdk/Makefile compiles it.
configure_dispatch() {
  unpack swiftlang "$upstream/libdispatch" swift-corelibs-libdispatch
  enter_prefix "$upstream/scaffold"
  cmake -S "$upstream/libdispatch" -B "$upstream/libdispatch/configured" -DBUILD_TESTING=OFF \
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld
}

# This too is compiled by sdk/Makefile.
configure_corebase() {
  enter_scaffold
  unpack gnustep-corebase "$upstream/corebase"
  cd "$upstream/corebase" || exit
  ./configure --without-gcd --with-zoneinfo=/usr/share/zoneinfo OBJC="$CC" CFLAGS=-O0 \
    CPPFLAGS="-I$scaffold/include" LDFLAGS="-fuse-ld=lld -L$scaffold/lib"
}

rewrite() { python3 -B "$root/sdk/scripts/rewriting.py" "$@"; }

# The files that the rules leave alone keep their times, so make rebuilds only what has changed.
make_ours() {
  mkdir -p "$work/$flavour"
  ln -sfn "$runtime" "$work/runtime"
  env -u MAKEFLAGS make -s -C "$work" -f "$root/sdk/Makefile" -j"$(nproc)" CC="$clang" \
    flavour="$flavour" plugin="$plugin" language_flags="${language_flags[*]}" \
    lenient="$lenient" modules="${modules[*]}" "$@"
}

build_dispatch() {
  rewrite "$work/dispatch/source" --rules "$root/sdk/dispatch/rules" \
    --copy "$upstream"/libdispatch/{src,private,dispatch,os,configured/config}
  make_ours dispatch/libdispatch.so
}

write_headers() {
  rewrite "$work/include" --rules "$root/sdk/rules" --add "$root/sdk/include" \
    --copy "$base"/files/include/* "$upstream"/{libdispatch/{dispatch,os},corebase/Headers/CoreFoundation}
}

build_libraries() {
  rewrite "$work/corebase/source" --rules "$root/sdk/core_foundation/rules" \
    --copy "$upstream"/corebase/{Source,Headers}
  make_ours libraries
}
