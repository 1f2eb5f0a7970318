# shellcheck shell=bash
# Puts what build_sdk made together as one tree, and installs that.

manifest=share/baton/sdk-files.txt

# write_front_ends IMAGE: baton-cc, pkg-config and CMake all get their flags from here.
write_front_ends() {
  local linker_flags=(-fuse-ld=lld -pthread "-Wl,-rpath,@prefix@/lib")
  # Foundation comes first, because it replaces functions of the runtime.
  local libraries=(-L@prefix@/lib -lgnustep-base -lobjc -ldispatch -lm)
  # @import finds the SDK's modules alone, and must not take another SDK's from the cache.
  # clang 22 has made an error of what Apple's only warns of.
  local compile_flags=("${language_flags[@]:?}" -Wno-error=incompatible-pointer-types -fmodules
    -fmodules-validate-system-headers -Xclang=-fmodules-strict-context-hash -fno-implicit-module-maps
    -fmodule-map-file=@prefix@/include/baton/modules/module.modulemap)
  local file
  for file in bin/baton-cc lib/pkgconfig/baton-sdk.pc lib/cmake/BatonSDK/BatonSDKConfig.cmake; do
    mkdir -p "$1/${file%/*}"
    sed -e "s|@clang@|${clang:?}|; s|@clang_version@|${clang_version:?}|" \
      -e "s|@version@|$(baton_version)|; s|@language_flags@|${compile_flags[*]}|" \
      -e "s|@compile_flags@|${compile_flags[*]} -isystem@prefix@/include|" \
      -e "s|@linker_flags@|${linker_flags[*]}|; s|@libraries@|${libraries[*]}|" \
      "${root:?}/sdk/templates/${file##*/}.in" >"$1/$file"
  done
  chmod +x "$1/bin/baton-cc"
}

baton_version() {
  awk '/^#define BATON_VERSION_/ { print $3 }' "$root/include/objc/baton-version.h" | paste -sd .
}

copy_licences() {
  mkdir -p "$1"
  cp "$root/sdk/templates/README.licences" "$1/README"
  cp "$root/sdk/sources.txt" "$1/"
  cp "$root/LICENSE" "$1/baton"
  cp "${upstream:?}/base/COPYING.LIB" "$1/gnustep-base.library"
  cp "$upstream/base/COPYING" "$1/gnustep-base.tools"
  cp "$upstream/corebase/COPYING.LIB" "$1/gnustep-corebase"
  cp "$upstream/make/COPYING" "$1/gnustep-make"
  cp "$upstream/libdispatch/LICENSE" "$1/libdispatch"
}

# assemble_image IMAGE PREFIX: writes to IMAGE an SDK that works once it is in PREFIX.
assemble_image() {
  rm -rf "$1"
  mkdir -p "$1/${manifest%/*}"
  cp -R "${runtime:?}/." "$upstream/make-files/." "${base:?}/files/." "$1/"
  cp -R "${work:?}/include" "$1/"
  cp "$work/${flavour:?}"/lib/* "$1/lib/"
  [[ -n ${plugin?} ]] || rm -f "$1"/lib/baton/inline-*.so
  # Foundation's own list of certificate authorities is never brought up to date.
  ln -sf "${trusted_authorities:?}" \
    "$1"/lib/GNUstep/Libraries/gnustep-base/Versions/*/Resources/GSTLS/ca-certificates.crt
  copy_licences "$1/share/baton/licences"
  write_front_ends "$1"
  move_prefix @prefix@ "$2" "$1"
  find "$1" ! -type d -printf '%P\n' >"$1/$manifest"
}

# install_image IMAGE PREFIX: removes what only an earlier SDK had, and leaves other files alone.
install_image() (
  mkdir -p "$2"
  cd "$2" || exit
  if [[ -e $manifest ]]; then
    comm -23 <(sort "$manifest") <(sort "$1/$manifest") | xargs -d '\n' rm -f --
  fi
  tar -C "$1" -cf - --files-from "$1/$manifest" | tar -xf - --no-same-owner --touch
)
