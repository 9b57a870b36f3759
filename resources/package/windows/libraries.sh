#!/usr/bin/env bash
# Runs inside the system of system.sh: cross-builds Celsmith's libraries from Debian's sources into /windows.
# A library is built again only if its options change, and a build that was stopped goes on where it was.
set -euo pipefail

here=/checkout/resources/package/windows

# fetch PACKAGE: leaves Debian's source, with Debian's patches, in /src/PACKAGE. `suite` may name a newer Debian.
fetch() {
    [ -d "/src/$1" ] && return
    mkdir -p /src
    (cd /src && apt-get source -qq --download-only "$1/${suite:-trixie}" && rm -rf unpacking && dpkg-source -x "$1"_*.dsc unpacking)
    mv /src/unpacking "/src/$1"
}

# library PACKAGE [CMAKE ARGUMENT...]. `project`, if it is set, is the folder of its CMakeLists.txt.
library() {
    local build=/build/$1
    [ -f "$build/installed" ] && [ "$(<"$build/installed")" = "$*" ] && return
    echo "dev: building $1 for Windows"
    fetch "$1"
    cmake -S "${project:-/src/$1}" -B "$build" -G Ninja -Wno-dev --toolchain "$here/toolchain.cmake" --install-prefix /windows \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -w' -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build "$build" --parallel "$(nproc)" -- -k 0
    cmake --install "$build" --strip
    echo "$*" >"$build/installed"
}

build_qt() {
    local qt=(-DBUILD_SHARED_LIBS=ON -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF)
    # Debian leaves out Wacom's headers, without which Qt reports no pen. Wine has its own.
    fetch qt6-base
    mkdir -p /src/qt6-base/src/3rdparty/wintab
    cp --update /usr/include/wine/wine/windows/pktdef.h /src/qt6-base/src/3rdparty/wintab/
    cp --update "$here/wintab.h" /src/qt6-base/src/3rdparty/wintab/
    library qt6-base "${qt[@]}" -DINPUT_opengl=no \
        -DFEATURE_{network,sql,xml,dbus,printsupport,vulkan,direct2d1_1,pkg_config,androiddeployqt}=OFF \
        -DFEATURE_{graphicsview,mdiarea,wizard,calendarwidget,lcdnumber,dial,columnview,fontdialog,fontcombobox}=OFF \
        -DFEATURE_{pdf,textodfwriter,movie,systemtrayicon,style_windowsvista,style_windows11,itemmodeltester}=OFF
    # GCC 15's headers no longer bring in <cstdint> unasked.
    fetch qt6-shadertools
    local builder=/src/qt6-shadertools/src/3rdparty/glslang/SPIRV/SpvBuilder.h
    grep --quiet '<cstdint>' $builder || sed -i '1i #include <cstdint>' $builder
    library qt6-shadertools "${qt[@]}"
    library qt6-svg "${qt[@]}"
    library qt6-imageformats "${qt[@]}"
}

# Libraries that are only headers are the same for every system.
add_headers() {
    mkdir -p /windows/include /windows/share/cmake
    cp -r --update /usr/include/{glm,nlohmann,rapidjson,stb,utf8cpp/.} /windows/include/
    cp -r --update /usr/share/cmake/{nlohmann_json,glm,RapidJSON} /windows/share/cmake/
}

build_readers() {
    add_headers
    # Debian leaves out the version resources that zlib's and Assimp's builds ask for.
    fetch zlib
    mkdir -p /src/zlib/win32
    echo '1 RCDATA {0}' >/src/zlib/win32/zlib1.rc
    library zlib -DZLIB_BUILD_EXAMPLES=OFF
    library pugixml
    library meshoptimizer
    library draco -DDRACO_{JS_GLUE,TESTS}=OFF
    library imath
    library openexr -DOPENEXR_{BUILD_TOOLS,INSTALL_TOOLS,INSTALL_EXAMPLES}=OFF
    # Debian 13's drops FBX shapes that have no normals.
    suite=sid fetch assimp
    mkdir -p /src/assimp/code/res
    cp --update /src/zlib/win32/zlib1.rc /src/assimp/code/res/assimp.rc
    cp -r --update --no-target-directory /src/zlib/contrib/minizip /src/assimp/contrib/unzip
    # PMX has a reader of our own. IFC, a format for buildings, takes the longest to compile.
    library assimp -D{BUILD_SHARED_LIBS,ASSIMP_NO_EXPORT,ASSIMP_BUILD_MINIZIP}=ON \
        -DCMAKE_PROJECT_Assimp_INCLUDE="$here/assimp.cmake" \
        -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,WARNINGS_AS_ERRORS,BUILD_USE_CCACHE}=OFF -DASSIMP_BUILD_{IFC,MMD}_IMPORTER=OFF
}

# Only for the formats that Qt does not read. OpenImageIO will not build without JPEG and TIFF.
build_images() {
    cp -r --update /usr/include/{boost,tsl} /windows/include/
    library fmtlib -DFMT_{TEST,DOC}=OFF
    library libjpeg-turbo -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF
    library tiff -D{tiff-{tools,tests,contrib,docs},cxx,jpeg,old-jpeg}=OFF
    # Its own package file names targets that it does not define, so CMake's module must find it.
    rm -rf /windows/lib/cmake/tiff
    project=$here/boost library boost1.83
    library openimageio -DCMAKE_CXX_STANDARD=17 -D{LINKSTATIC,USE_STD_FILESYSTEM,OIIO_DISABLE_BOOST_STACKTRACE}=ON \
        -D{OIIO_BUILD_{TOOLS,TESTS},USE_{PYTHON,QT,CCACHE},STOP_ON_WARNING,{BUILD,INSTALL}_DOCS,INSTALL_FONTS}=OFF \
        -DENABLE_{BMP,CINEON,DPX,FITS,IFF,NULL,PNM,RLA,SGI,SOFTIMAGE,TERM,ZFILE}=OFF -DBUILD_SHARED_LIBS=ON \
        -DBUILD_MISSING_{FMT,ROBINMAP}=OFF -DBoost_DIR="$here/boost"
}

for part; do
    "build_$part"
done
