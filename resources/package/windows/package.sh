#!/usr/bin/env bash
# `./dev package windows`. The argument is micromamba, mamba or conda. Each step is skipped once it has ended.
set -euo pipefail
. "$(dirname "$0")/system.sh"

if [ "$(id -u)" != 0 ] || ! command -v debootstrap >/dev/null; then
    echo "dev: the Windows package is built in a Debian chroot, which needs root and debootstrap." >&2
    exit 1
fi

# once NAME COMMAND...: unless that same command has succeeded before.
once() {
    [ -f "$system.$1" ] && [ "$(<"$system.$1")" = "$*" ] && return
    echo "dev: installing the $1 for the Windows package into $system" >&2
    "${@:2}" >&2
    echo "$*" >"$system.$1"
}

make_system() {
    rm -rf "$system" "$system".*
    mkdir -p "$system"
    debootstrap --variant=minbase trixie "$system"
    cp /etc/resolv.conf /etc/hosts "$system/etc/"
    sed -n 's/^deb /deb-src /p; s/ / [check-valid-until=no] /; s/ trixie / sid /p' "$system/etc/apt/sources.list" >"$system/etc/apt/sources.list.d/source.list"
    inside apt-get update -qq
}

once system make_system
# Qt's own tools in the version that is built, libraries that are only headers, and the font.
once packages install_inside dpkg-dev qt6-base-dev qt6-base-private-dev qt6-shadertools-dev libwine-dev libglm-dev \
    nlohmann-json3-dev rapidjson-dev libstb-dev libutfcpp-dev robin-map-dev libboost1.83-dev \
    mingw-w64-common fonts-droid-fallback
# Debian's MinGW has GCC 14, whose library lacks some of C++23.
once compiler "$1" create --yes --prefix "$system/tools" --override-channels --channel conda-forge \
    gxx_impl_win-64=15 clang-22 lld=22 llvm-tools=22 cmake=4 ninja=1
# It comes without this DLL, so programs must take the static library.
rm -f "$system"/tools/x86_64-w64-mingw32/sysroot/usr/lib/lib{,win}pthread.dll.a

inside /checkout/resources/package/windows/libraries.sh qt readers images >&2
zip=$(inside /checkout/resources/package/windows/bundle.sh)
echo "$checkout/build/$zip"
