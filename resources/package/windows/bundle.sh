#!/usr/bin/env bash
# Runs inside the system of system.sh: builds Celsmith in build/windows, and zips it with its libraries and licences.
# Prints the zip's name.
set -euo pipefail
shopt -s extglob

here=/checkout/resources/package/windows
build=/checkout/build/windows
cmake -S /checkout -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release >&2
cmake --build "$build" --parallel "$(nproc)" --target celsmith-window >&2

name=celsmith-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-windows-x86_64
root=$build/package/$name
rm -rf "$build/package"
cmake --install "$build" --strip --prefix "$root" >&2
rm -r "$root"/share/{applications,icons,mime}

cp /windows/bin/!(Qt6Test).dll /tools/x86_64-w64-mingw32/lib/{libstdc++-6,libgcc_s_seh-1}.dll "$root/bin/"
llvm-strip "$root"/bin/lib{stdc++,gcc}*.dll
(cd /windows/plugins && cp -r --parents platforms/qwindows.dll imageformats iconengines "$root/bin/")
install -D --mode 644 --target-directory "$root/share/celsmith/fonts" /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf

licences=$root/share/licenses
{
    echo "Built from these source packages of Debian, which sources.debian.org and snapshot.debian.org keep:"
    for built in /build/*/installed; do
        source=$(basename "$(dirname "$built")")
        install -D --mode 644 "/src/$source/debian/copyright" "$licences/$source/copyright"
        echo "$source $(dpkg-parsechangelog --file "/src/$source/debian/changelog" --show-field Version)"
    done
    for package in libglm-dev nlohmann-json3-dev rapidjson-dev libstb-dev libutfcpp-dev robin-map-dev \
        libwine-dev fonts-droid-fallback; do
        install -D --mode 644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
        dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$package"
    done
    echo "The runtime libraries are conda-forge's builds of GCC 15 (GPL 3 with the runtime exception) and MinGW-w64."
} >"$licences/THIRD-PARTY.txt"
# Debian's copyright files refer to the first.
cp -rL /usr/share/common-licenses "$licences/common"
cp -r /src/qt6-base/LICENSES "$licences/qt6-base/"
install -D --mode 644 /usr/share/doc/mingw-w64-common/copyright "$licences/mingw-w64/copyright"
cp -r /tools/share/licenses/gcc* "$licences/"

(cd "$build/package" && cmake -E tar cf "/checkout/build/$name.zip" --format=zip "$name")
echo "$name.zip"
