# shellcheck shell=bash
# Turns Debian's gnustep-make, which is set up for GCC, its runtime and /usr, into one for clang,
# Baton and any folder.

# need_plain_path PATH: the path will be written, unquoted, into makefiles, shell scripts and flags.
need_plain_path() {
  local LC_ALL=C
  [[ $1 != *[^[:alnum:]/_.+@-]* ]] ||
    fail "gnustep-make cannot work in '$1': use only ASCII letters, digits and / _ . + @ -"
}

# set_up_gnustep_make DEBIAN_FILES FOLDER PREFIX LIBRARY...
# Writes to FOLDER a gnustep-make that works once it is in PREFIX, and links programs with the -l
# flags LIBRARY.
set_up_gnustep_make() {
  local debian=$1 folder=$2 prefix=$3 libraries=${*:4}
  local makefiles=$folder/share/GNUstep/Makefiles config=$folder/etc/GNUstep/GNUstep.conf
  local link_flags="-fuse-ld=lld -Wl,-rpath,$prefix/lib"
  mkdir -p "$folder"/{bin,etc/GNUstep,share/GNUstep}
  cp -RL "$debian/usr/share/GNUstep/Makefiles" "$folder/share/GNUstep/"
  cp "$debian"/usr/bin/{gnustep-config,gnustep-tests,debugapp,openapp,opentool} "$folder/bin/"
  # Foundation ignores this file if others may write to it.
  install -m 644 "$debian/etc/GNUstep/GNUstep.conf" "$config"

  # The prefix goes in last, so that no other rule can match a part of it.
  sed -i -E -e '/^ *#/b' \
    -e 's,/usr(/local)?/include/GNUstep,%prefix%/include,' \
    -e 's,/etc/GNUstep/,%prefix%&,' \
    -e '/GNUSTEP_/s,/usr(/local)?/(bin|sbin|lib|share)\b,%prefix%/\2,' \
    -e 's/gnu-gnu-gnu/ng-gnu-gnu/' \
    -e "s,%prefix%,$prefix," \
    "$config" "$folder"/bin/{gnustep-config,gnustep-tests,openapp,opentool} \
    "$makefiles"/{GNUstep.{sh,csh},filesystem.{sh,csh,make},config-noarch.make,executable.template}
  sed -i -E -e '/--variable=(CC|CPP)\)/s/"gcc/"clang-19/' \
    -e '/--variable=(CXX|OBJCXX)\)/s/"g\+\+/"clang++-19/' \
    -e "/--variable=LDFLAGS\)/s|\".*\"|\"$link_flags\"|" "$folder/bin/gnustep-config"
  sed -i -E -e 's/^( *(CC|CPP) *=) gcc/\1 clang-19/' -e 's/^( *CXX *=) g\+\+/\1 clang++-19/' \
    -e 's/^(CLANG_CC =).*/\1 yes/' \
    -e 's/^(DEFAULT_OBJC_RUNTIME_ABI =).*/\1 gnustep-2.2/' \
    -e 's/^(GCC_WITH_PRECOMPILED_HEADERS =).*/\1 no/' \
    -e "s/^(OBJC_LIB_FLAG =).*/\1 $libraries/" \
    -e "s|^(LDFLAGS =).*|\1 $link_flags|" "$makefiles/config.make"
}
