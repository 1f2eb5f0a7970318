# shellcheck shell=bash
# Gets and unpacks the archives of sdk/sources.txt. They are kept in the folder $archives.

pins() { grep -v '^#' "${root:?}/sdk/sources.txt"; }

# pin_of PACKAGE: changes when the package's archives do.
pin_of() { pins | grep -F "/$1_"; }

# A download was verified as it came.
is_at_hand() { [[ -f $1 ]] && [[ ${may_download:?} == yes || $(sha256sum <"$1") == "$2 "* ]]; }

# Prints the pins whose archives are missing or wrong.
missing_pins() {
  local sum path
  while read -r sum path; do
    is_at_hand "${archives:?}/${path##*/}" "$sum" || echo "$sum $path"
  done < <(pins)
}

# Every release of Debian shares one pool of files, so a mirror of any of them will do.
debian_mirrors() {
  is_debian || return 0
  # shellcheck disable=SC2016 # These are apt's fields.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
    awk '$1 ~ /^(bookworm|trixie|forky|sid|(old|un)?stable|testing)$/ && !seen[$2]++ { print $2 }'
}

# apt's own downloader knows the system's proxy and its ways to reach a mirror.
fetch_sources() {
  local sum path mirror file
  mkdir -p "$archives"
  while read -r sum path; do
    file=$archives/${path##*/}
    for mirror in $(debian_mirrors); do
      rm -f "$file.part"
      /usr/lib/apt/apt-helper -o Acquire::Retries=3 download-file "${mirror%/}/pool/main/$path" \
        "$file.part" "SHA256:$sum" </dev/null || continue
      mv "$file.part" "$file"
      break
    done
    [[ -e $file ]] || fail "no mirror of apt's has pool/main/$path"
  done < <(missing_pins)
}

# archive_of PACKAGE KIND: prints the path of its "orig" or "debian" archive.
archive_of() { echo "$archives/$(pin_of "$1" | sed -n "/\.$2\.tar\./s|.*/||p")"; }

# unpack PACKAGE FOLDER [PART]: with Debian's patches, if they are pinned. PART is the one folder
# of the archive that is wanted.
unpack() {
  local archive patch selection=(--strip-components=1)
  (($# < 3)) || selection=(--strip-components=2 --wildcards "*/$3/*")
  archive=$(archive_of "$1" orig)
  rm -rf "$2"
  mkdir -p "$2"
  XZ_OPT=-T0 tar -xf "$archive" -C "$2" --no-same-owner "${selection[@]}"
  [[ $(pin_of "$1") == *.debian.tar.* ]] || return 0
  archive=$(archive_of "$1" debian)
  tar -xf "$archive" -C "$2" --no-same-owner
  while read -r patch; do
    patch --directory "$2" --strip=1 --input "debian/patches/$patch"
  done <"$2/debian/patches/series"
}
