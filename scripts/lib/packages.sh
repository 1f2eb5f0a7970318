# shellcheck shell=bash
# Installs the Debian packages that a script needs. Source it, then call need_packages.

# need_packages PKG...
# Installs those that are missing. PKG may name an architecture (wine32:i386).
# Without apt, or with BATON_NO_INSTALL=1, it only names them and leaves it to the build to
# find out whether their tools are there.
need_packages() {
  local package missing=()
  for package in "$@"; do
    package_is_present "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if [[ ${BATON_NO_INSTALL:-0} == 1 ]] || ! is_debian; then
    echo "note: not found, so install their equivalents if the next step fails: ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "error: sudo is missing, so run this as root: apt-get install ${missing[*]}" >&2
    return 1
  fi

  echo "Installing ${missing[*]}" >&2
  for package in "${missing[@]}"; do
    if [[ $package == *:* ]]; then enable_architecture "${package#*:}" || return; fi
  done
  if [[ -z ${package_lists_are_fresh:-} ]]; then
    # One unreachable third-party source fails the update, yet need not stop the install.
    apt_as_root update || echo "note: apt-get update failed; trying the lists at hand" >&2
    package_lists_are_fresh=1
  fi
  apt_as_root install --no-install-recommends "${missing[@]}"
}

is_debian() { [[ -r /etc/debian_version ]] && command -v apt-get >/dev/null; }

package_is_present() {
  if is_debian; then
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null |
      grep -x installed >/dev/null
  else
    # Most tool packages are named after their program; a library cannot be told this way.
    command -v "${1%-build}" >/dev/null
  fi
}

enable_architecture() {
  local enabled
  enabled=$(dpkg --print-architecture && dpkg --print-foreign-architectures)
  grep -qx "$1" <<<"$enabled" && return 0
  as_root dpkg --add-architecture "$1" || return
  package_lists_are_fresh=
}

apt_as_root() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=900 "$@" >&2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}
