# shellcheck shell=bash
# Builds gnustep-make and gnustep-base as they come, against their own headers, in $upstream. Nothing
# of ours is compiled here, so a change to our sources or rules never repeats it.

# clang has made errors of these, which would fail upstream's sources and mislead its configure.
lenient='-Wno-implicit-function-declaration -Wno-incompatible-pointer-types -Wno-int-conversion'

# The prefix in which they are built. The caller may have another GNUstep in the environment.
enter_scaffold() {
  scaffold=${upstream:?}/scaffold
  enter_prefix "$scaffold"
  mkdir -p "$scaffold/lib"
  ln -sf "${runtime:?}"/lib/libobjc.so* "${work:?}/dispatch/libdispatch.so" "$scaffold/lib/"
}

configure_make() {
  rm -rf "$upstream/scaffold"
  enter_scaffold
  mkdir "$scaffold/include"
  cp -RL "$runtime"/include/{objc,Block*.h} "$upstream"/libdispatch/{dispatch,os} "$scaffold/include/"
  unpack gnustep-make "$upstream/make"
  install_gnustep_make "$upstream/make" "$scaffold" "$upstream/make-files"
}

# Foundation finds its configuration relative to itself, so a copy works in any prefix.
configure_foundation() {
  enter_scaffold
  unpack gnustep-base "$upstream/base"
  cd "$upstream/base" || exit
  ./configure --enable-{libffi,iconv,xml,xslt,tls,icu,libdispatch,nsurlsession,newkvo} \
    --disable-{zeroconf,bfd} ac_cv_header_gmp_h=no ac_cv_path_DOT= \
    --with-config-file=../etc/GNUstep/GNUstep.conf --with-installation-domain=SYSTEM \
    --with-default-config="$scaffold/etc/GNUstep/GNUstep.conf" CFLAGS="-O0 $lenient" CPP="$CC -E"
  # It carries on without a library that it cannot use.
  local feature
  for feature in GNUTLS ICU LIBCURL LIBDISPATCH_RUNLOOP LIBXML; do
    grep -x "GNUSTEP_BASE_HAVE_$feature=1" config.mak ||
      fail "Foundation cannot use $feature; see $PWD/config.log"
  done
}

# Installs folder by folder, because the top makefile edits /etc/services and that of the time
# zones uses /tmp.
build_foundation() {
  enter_scaffold
  local folder file files=${base:?}/files
  rm -rf "$base"
  cp -a "$upstream/base" "$base"
  for folder in Source Resources Tools; do
    make -C "$base/$folder" -j"$(nproc)" OPTFLAG=-O2 AUTO_DEPENDENCIES=no HAVE_DOT= \
      OBJCFLAGS="-w $lenient ${plugin:+-fpass-plugin=$plugin}" install DESTDIR="$base/installed"
  done
  mv "$base/installed$scaffold" "$files"
  cd "$files" || exit
  tar -xf "$base/NSTimeZones/NSTimeZones.tar" --no-same-owner \
    -C lib/GNUstep/Libraries/gnustep-base/Versions/*/Resources
  install -D -m 644 -t share/GNUstep/Makefiles/Additional "$base/base.make"
  move_prefix "$scaffold" @prefix@ .
  for file in bin/* lib/libgnustep-base.so.*.*.*; do
    patchelf --set-rpath "\$ORIGIN/../lib" "$file"
  done
}
