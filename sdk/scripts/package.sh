# shellcheck shell=bash
# Makes a Debian package of the SDK, for the release of Debian that builds it.

# Prints the packages of the libraries that the files under TREE are linked with.
linked_packages() (
  cd "$1" || exit
  # dpkg-shlibdeps works only in a source package.
  mkdir debian
  touch debian/control
  dpkg-shlibdeps -O --ignore-missing-info --warnings=0 -l"$1$2/lib" "$1$2"/lib/lib*.so |
    sed -n 's/^shlibs:Depends=//p'
  rm -r debian
)

# write_deb PREFIX FOLDER: the package installs in PREFIX, and puts baton-cc on the path.
write_deb() {
  local tree=${work:?}/package version architecture linked
  rm -rf "$tree"
  assemble_image "$tree$1" "$1"
  mkdir -p "$tree"/{DEBIAN,usr/bin,usr/share/doc/baton-sdk} "$2"
  [[ $1 == /usr ]] || ln -s "$1/bin/baton-cc" "$tree/usr/bin/"
  tail -n +1 "$tree$1"/share/baton/licences/* | sed "s|^==> $tree|==> |" \
    >"$tree/usr/share/doc/baton-sdk/copyright"

  version=$(baton_version) architecture=$(dpkg --print-architecture)
  linked=$(linked_packages "$tree" "$1")
  cat >"$tree/DEBIAN/control" <<END
Package: baton-sdk
Version: $version
Architecture: $architecture
Maintainer: The Baton authors
Section: devel
Priority: optional
Installed-Size: $(du -sk "$tree" | cut -f 1)
Depends: $linked, libcurl4, libgnutls30, ca-certificates, tzdata, clang-${clang_version:?}, lld-$clang_version
Suggests: make, libclang-rt-$clang_version-dev
Description: Objective-C with ARC, Foundation and GCD, on the Baton runtime
 Compile with baton-cc. The SDK is in $1.
END
  chmod -R u+w,go=u-w "$tree"
  dpkg-deb --root-owner-group -Zgzip --build "$tree" "$2/baton-sdk_${version}_$architecture.deb"
}
