# shellcheck shell=bash
# Sets up and puts away what a preset's tests need.

targets_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck source=scripts/lib/packages.sh
source "$targets_root/scripts/lib/packages.sh"

# prepare_target PRESET
# Makes the preset ready to build and run. Call it before cmake.
prepare_target() {
  install_target "$1" || return
  case $1 in
    *-mingw | *-msvc) start_wine ;;
  esac
}

# install_target PRESET
# Installs the preset's compilers, emulator and test tools.
install_target() {
  local tools=(clang-19 lld-19 llvm-19)
  # Both widths always: a prefix made without wine32 can never run 32-bit programs.
  local wine=(wine wine64 wine32:i386)
  local native=(libgtest-dev libclang-rt-19-dev libunwind8 gdb spin gcc gobjc)
  case $1 in
    asan | tsan) need_packages "${native[@]}" ;;
    release | conservative | debug)
      need_packages "${native[@]}" lldb-19 python3-lldb-19 clang-22 lld-22 binutils valgrind \
        lld-19 bolt-19 {llvm,libclang}-{19,22}-dev libblocksruntime0 && "$targets_root/scripts/fetch-libcxx"
      ;;
    aarch64-linux) need_packages "${tools[@]}" g++-aarch64-linux-gnu qemu-user ;;
    riscv64-linux) need_packages "${tools[@]}" g++-riscv64-linux-gnu qemu-user ;;
    armv7-linux) need_packages "${tools[@]}" g++-arm-linux-gnueabihf qemu-user ;;
    ppc64le-linux) need_packages "${tools[@]}" g++-powerpc64le-linux-gnu qemu-user ;;
    s390x-linux) need_packages "${tools[@]}" g++-s390x-linux-gnu qemu-user ;;
    i686-linux) need_packages "${tools[@]}" g++-i686-linux-gnu libc6:i386 libstdc++6:i386 ;;
    x86_64-musl)
      need_packages "${tools[@]}" musl-dev linux-libc-dev libclang-rt-19-dev && make_musl_sysroot
      ;;
    x86_64-mingw)
      need_packages "${tools[@]}" "${wine[@]}" g++-mingw-w64-x86-64-posix
      ;;
    x86_64-msvc | i686-msvc)
      need_packages "${tools[@]}" "${wine[@]}" libwine-dev mingw-w64-{x86-64,i686}-dev &&
        make_msvc_sdk "${1%-msvc}"
      ;;
  esac
}

# install_32_bit_libraries PRESET
# The part of install_target that no build may run beside: apt brings the native C and C++ libraries
# up to the same version, and their new headers would invalidate a precompiled one.
install_32_bit_libraries() {
  case $1 in
    i686-* | *-mingw | *-msvc) need_packages libc6:i386 libstdc++6:i386 ;;
  esac
}

# finish_target PRESET
# Stops what prepare_target started. Call it after ctest.
finish_target() {
  case $1 in
    *-mingw | *-msvc) stop_wine ;;
  esac
}

in_wine_prefix() { "$targets_root/cmake/toolchains/run-wine" "$@"; }

# Makes the prefix if need be, and keeps its server and services up between programs. They hold on
# to the files that they inherit, so they get none of ours.
start_wine() {
  local prefix=$targets_root/build/wine idle_seconds=900
  mkdir -p "$prefix"
  stop_wine
  [[ -e $prefix/system.reg ]] || echo "Making a Wine prefix in $prefix" >&2
  if ! { in_wine_prefix wineserver -p$idle_seconds && in_wine_prefix wine cmd /c exit; } \
    </dev/null >"$prefix.log" 2>&1; then
    echo "error: Wine did not start; see $prefix.log" >&2
    return 1
  fi
}

stop_wine() {
  [[ -d $targets_root/build/wine ]] || return 0
  # This fails when no server is running.
  in_wine_prefix wineserver --kill || true
  in_wine_prefix wineserver --wait
}

make_msvc_sdk() {
  local sdk=$targets_root/build/msvc-sdk sources=$targets_root/cmake/toolchains/msvc-sdk
  [[ -d $sdk/libc++ ]] || unpack_libcxx_headers "$sdk" || return
  if [[ ! -e $sdk/$1/msvcrt.lib || -n $(find "$sources" -newer "$sdk/$1/msvcrt.lib") ]]; then
    "$sources/make-sdk" "$1" "$sdk"
  fi
}

make_musl_sysroot() {
  local sysroot=$targets_root/build/musl-sysroot sources=$targets_root/cmake/toolchains/musl-sysroot
  [[ -e $sysroot/clang.cfg && -z $(find "$sources" -newer "$sysroot/clang.cfg") ]] && return
  local llvm=/usr/lib/llvm-19 unpacked=$sysroot/packages
  if [[ ! -e $llvm/lib/libc++.a || ! -e $llvm/lib/libunwind.a ]]; then
    llvm=$unpacked$llvm
    if ! unpack_packages "$unpacked" libc++-19-dev libc++abi-19-dev libunwind-19-dev; then
      echo "error: the sysroot for musl needs Debian's packages of libc++ 19" >&2
      return 1
    fi
  fi
  "$sources/make-sysroot" "$llvm" "$sysroot" && rm -rf "$unpacked"
}

unpack_libcxx_headers() {
  local headers=usr/lib/llvm-19/include/c++/v1 package=$1/package
  mkdir -p "$package"
  if [[ -d /$headers ]]; then
    cp -RL "/$headers" "$1/libc++"
  elif unpack_packages "$package" libc++-19-dev; then
    mv "$package/$headers" "$1/libc++"
  else
    echo "error: copy the headers of libc++ 19 to $1/libc++" >&2
    return 1
  fi && rm -r "$package"
}

# unpack_packages FOLDER NAME...
# Installing LLVM's libraries would remove other versions of libc++ and libunwind.
unpack_packages() {
  local name
  is_debian && mkdir -p "$1" || return
  for name in "${@:2}"; do
    download_package "$name" "$1" && dpkg-deb --extract "$1/$name"_*.deb "$1" || return
    rm "$1/$name"_*.deb
  done
}

# download_package NAME FOLDER
download_package() (
  cd "$2" || exit
  apt-get -qq download "$1" 2>/dev/null || { apt_as_root update && apt-get -qq download "$1"; }
)
