# Clang and LLD with MinGW-w64's headers and GCC's C++ library, at their places in the system that package.sh makes.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(target x86_64-w64-mingw32)
set(sysroot /tools/${target}/sysroot/usr)
file(GLOB gcc /tools/lib/gcc/${target}/*)

set(CMAKE_C_COMPILER /tools/bin/clang-22)
set(CMAKE_CXX_COMPILER /tools/bin/clang++-22)
set(CMAKE_RC_COMPILER /tools/bin/${target}-windres)
set(CMAKE_C_COMPILER_TARGET ${target})
set(CMAKE_CXX_COMPILER_TARGET ${target})
set(CMAKE_C_FLAGS_INIT --sysroot=${sysroot})
# GCC built its library with emulated thread-local storage, which std::call_once shares with its callers.
set(CMAKE_CXX_FLAGS_INIT "--sysroot=${sysroot} -femulated-tls -stdlib++-isystem ${gcc}/include/c++ \
-stdlib++-isystem ${gcc}/include/c++/${target} -Qunused-arguments")
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -B${gcc} -L${gcc} -shared-libgcc")
endforeach()
# Debian's Assimp asks for pugixml by its bare name.
link_directories(/windows/lib)

set(CMAKE_FIND_ROOT_PATH /windows ${sysroot})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/x86_64-linux-gnu/cmake CACHE PATH "")
