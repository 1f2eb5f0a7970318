# shellcheck shell=bash
# What the SDK needs from the system. On Debian it is installed; everywhere it is checked.

# The libraries that Foundation is linked with, as pkg-config names them, but for libcurl.
modules=(libffi libxml-2.0 libxslt gnutls icu-i18n icu-uc zlib)

install_sdk_packages() {
  need_packages clang-22 lld-22 cmake make patch patchelf pkg-config python3 xz-utils tzdata \
    ca-certificates libffi-dev libgnutls28-dev libicu-dev libxml2-dev libxslt1-dev zlib1g-dev
  # Debian's builds of libcurl have the same headers, and to install one set removes the others.
  # Foundation always loads the build for OpenSSL.
  pkg-config --exists libcurl || need_packages libcurl4-openssl-dev
  [[ $(/sbin/ldconfig -p) == *'libcurl.so.4 '* ]] || need_packages libcurl4
}

install_baton_packages() {
  need_packages ninja-build robin-map-dev libatomic-ops-dev clang-19 lld-19 llvm-19-dev \
    libclang-19-dev llvm-22-dev libclang-22-dev
}

# Sets $clang and $clang_version.
find_clang() {
  local name
  for name in ${BATON_CLANG:-clang-22 clang clang-19}; do
    clang=$(command -v "$name") || continue
    clang_version=$("$clang" -dumpversion)
    clang_version=${clang_version%%.*}
    ((clang_version < 19)) || return 0
  done
  return 1
}

links() { "$clang" -fuse-ld=lld -x c++ - -o "$TMPDIR/probe" <<<"$1 int main() {}" 2>/dev/null; }

# Sets $trusted_authorities to the file in which the system keeps them.
find_trusted_authorities() {
  for trusted_authorities in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt \
    /etc/ssl/ca-bundle.pem /etc/ssl/cert.pem; do
    [[ ! -e $trusted_authorities ]] || return 0
  done
  return 1
}

# check_needs BUILDS_BATON: fails with a list of all that is missing.
check_needs() {
  local name sum path lacks=()
  for name in cmake make nm patch patchelf pkg-config python3 tar xz; do
    command -v "$name" >/dev/null || lacks+=("the program $name")
  done
  for name in "${modules[@]}" 'libcurl >= 7.66'; do
    pkg-config --exists "$name" 2>/dev/null || lacks+=("the library $name, with its headers")
  done
  find_trusted_authorities || lacks+=("a file of certificate authorities (ca-certificates)")
  if ! find_clang; then
    lacks+=("${BATON_CLANG:-clang}, of version 19 or later")
  elif ! links ''; then
    lacks+=("the linker lld, for $clang")
  elif [[ $1 == yes ]]; then
    for name in tsl/robin_map.h atomic_ops.h; do
      links "#if !__has_include(<$name>)"$'\n#error\n#endif\n' || lacks+=("the header $name")
    done
  fi
  if [[ ${may_download:?} == no || -z $(debian_mirrors) ]]; then
    while read -r sum path; do
      lacks+=("${archives:?}/${path##*/}, which is pool/main/$path on a Debian mirror (SHA-256 $sum)")
    done < <(missing_pins)
  fi
  ((${#lacks[@]} == 0)) || fail "the SDK needs$(printf '\n  %s' "${lacks[@]}")"
}
