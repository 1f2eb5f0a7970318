# shellcheck shell=bash
# Builds gnustep-make for clang and Baton, and moves it to any folder.

# need_plain_path PATH: the path will be written, unquoted, into makefiles, shell scripts and flags.
need_plain_path() {
  local LC_ALL=C
  [[ $1 != *[^[:alnum:]/_.+@-]* ]] ||
    fail "gnustep-make cannot work in '$1': use only ASCII letters, digits and / _ . + @ -"
}

# move_prefix FROM TO PATH...: renames a prefix in all the text files under each PATH.
move_prefix() { grep -rlIFZ -- "$1" "${@:3}" | xargs -0 -r sed -i "s|${1//./\\.}|$2|g"; }

# install_gnustep_make SOURCES PREFIX FOLDER
# PREFIX holds the runtime and libdispatch. FOLDER gets a copy that says @prefix@ in its place.
install_gnustep_make() (
  cd "$1" || exit
  ./configure --prefix="$2" --with-layout=fhs --with-config-file="$2/etc/GNUstep/GNUstep.conf" \
    --with-library-combo=ng-gnu-gnu --with-runtime-abi=gnustep-2.2 \
    --with-objc-lib-flag='-lobjc -ldispatch' CPPFLAGS="-I$2/include" \
    LDFLAGS="-fuse-ld=lld -L$2/lib -Wl,-rpath,$2/lib"
  make install DESTDIR="$PWD/installed"
  # Foundation ignores this file if others may write to it.
  chmod 644 "installed$2/etc/GNUstep/GNUstep.conf"
  cp -R "installed$2/." "$2/"
  rm -rf "$3"
  mv "installed$2" "$3"
  move_prefix "$2" @prefix@ "$3"
)
