# The one compiled part of Boost that OpenImageIO 2 needs. Boost's own build takes no CMake toolchain.
cmake_minimum_required(VERSION 3.25)
project(BoostThread LANGUAGES CXX)

set(sources thread.cpp thread_primitives.cpp tss_pe.cpp)
list(TRANSFORM sources PREPEND /src/boost1.83/libs/thread/src/win32/)
add_library(boost_thread STATIC ${sources})
target_compile_definitions(boost_thread PRIVATE BOOST_THREAD_BUILD_LIB)
target_include_directories(boost_thread PRIVATE /windows/include)
install(TARGETS boost_thread)
