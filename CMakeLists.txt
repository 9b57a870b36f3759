cmake_minimum_required(VERSION 3.25)
project(Celsmith VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT MSVC)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    add_compile_options(-Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers)
else()
    add_compile_options(/bigobj /permissive- /utf-8 /Zc:preprocessor)
endif()
if(WIN32)
    # The last is for MinGW's <intrin.h>, which brings in a header that Clang warns of.
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES _CLANG_DISABLE_CRT_DEPRECATION_WARNINGS)
    # As deep a stack as on Linux, for which the limits on nesting were chosen.
    add_link_options(LINKER:$<IF:$<BOOL:${MSVC}>,/STACK:8388608,--stack=8388608>)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # The first makes -Wconversion mean what it does in GCC. The second lets ccache keep precompiled headers.
    add_compile_options(-Wno-sign-conversion "SHELL:-Xclang -fno-pch-timestamp")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # It warns of every lookup by a temporary name.
    add_compile_options(-Wno-dangling-reference)
endif()

set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 6.8 REQUIRED COMPONENTS Concurrent Gui ShaderTools Svg Test Widgets)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.10)
    find_package(Qt6 REQUIRED COMPONENTS GuiPrivate ShaderToolsPrivate)
endif()
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(OpenImageIO REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# The sources of a folder are compiled as one, since most of the time goes on templates that they share.
function(celsmith_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
    if(given_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${given_EXCEPT})
    endif()
    target_sources(${target} PRIVATE ${sources})
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(REPLACE / _ group ${folder})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# A layer is every source file in its folder, and links only to the layer below it.
function(celsmith_layer folder)
    add_library(celsmith_${folder} STATIC)
    celsmith_sources(celsmith_${folder} ${folder}/*.cpp ${folder}/*.h EXCEPT /core/import/reader/)
    target_include_directories(celsmith_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(celsmith_${folder} PUBLIC ${ARGN})
    target_precompile_headers(celsmith_${folder} PRIVATE
        <QtCore> <QImage> <glm/glm.hpp> <algorithm> <expected> <functional> <ranges> <variant> <nlohmann/json.hpp>)
endfunction()

celsmith_layer(core Qt6::Gui Qt6::Concurrent glm::glm nlohmann_json::nlohmann_json
    PRIVATE draco::draco meshoptimizer::meshoptimizer)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} resources/* shaders/*)
list(FILTER resources EXCLUDE REGEX "^resources/package/|^resources/sample/.*\\.py$|\\.pyc$")
qt_add_resources(celsmith_core celsmith PREFIX / FILES ${resources})

celsmith_layer(render celsmith_core Qt6::GuiPrivate Qt6::ShaderToolsPrivate)
target_precompile_headers(celsmith_render PRIVATE <rhi/qrhi.h>)
find_file(CELSMITH_SOFTWARE_VULKAN lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d
    DOC "Manifest of the software Vulkan driver used where there is no GPU")
set_source_files_properties(render/gpu/device.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS CELSMITH_SOFTWARE_VULKAN="${CELSMITH_SOFTWARE_VULKAN}")

celsmith_layer(ui celsmith_render Qt6::Widgets Qt6::Svg)
target_precompile_headers(celsmith_ui PRIVATE <QtWidgets> <rhi/qrhi.h>)
set_target_properties(celsmith_ui PROPERTIES AUTOMOC ON)

add_executable(celsmith)
celsmith_sources(celsmith app/*.cpp app/*.h EXCEPT "/app/(reader|images|exr)/")
target_link_libraries(celsmith PRIVATE celsmith_ui)
target_compile_definitions(celsmith PRIVATE CELSMITH_VERSION="${PROJECT_VERSION}")

# Not core's: it has definitions from its private libraries, without which GCC refuses its header.
target_precompile_headers(celsmith REUSE_FROM celsmith_render)

# The programs that read users' files for it, and that write EXR.
add_executable(celsmith-reader)
celsmith_sources(celsmith-reader app/reader/*.cpp core/import/reader/*.cpp core/import/reader/*.h)
target_link_libraries(celsmith-reader PRIVATE celsmith_core assimp::assimp meshoptimizer::meshoptimizer)
target_precompile_headers(celsmith-reader REUSE_FROM celsmith_core)
add_executable(celsmith-exr app/exr/main.cpp)
target_link_libraries(celsmith-exr PRIVATE celsmith_core OpenEXR::OpenEXR)
add_executable(celsmith-images app/images/main.cpp)
target_link_libraries(celsmith-images PRIVATE celsmith_core OpenImageIO::OpenImageIO)
add_dependencies(celsmith celsmith-reader celsmith-exr celsmith-images)
set(programs celsmith celsmith-reader celsmith-exr celsmith-images)

set(blender_extension ${PROJECT_BINARY_DIR}/share/celsmith/celsmith-blender.zip)
file(GLOB extension_files CONFIGURE_DEPENDS resources/package/blender/*.py resources/package/blender/*.toml)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/celsmith)
add_custom_command(OUTPUT ${blender_extension} DEPENDS ${extension_files}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${blender_extension} --format=zip ${extension_files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/resources/package/blender)
add_custom_target(blender_extension DEPENDS ${blender_extension})
add_dependencies(celsmith blender_extension)

if(WIN32)
    include(resources/package/windows/programs.cmake)
elseif(APPLE)
    include(resources/package/macos/bundle.cmake)
endif()

include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/celsmith)
# A package has its libraries beside it; a plain install finds them where it was built.
# A separate path for the build would be padded with empty entries, which load libraries from the current folder.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/../lib INSTALL_RPATH_USE_LINK_PATH ON
    BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS ${programs} BUNDLE DESTINATION .)
install(FILES ${blender_extension} DESTINATION share/celsmith)
install(FILES resources/package/celsmith.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/package/celsmith.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/celsmith.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/celsmith)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES resources/controls.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources)
install(DIRECTORY resources/export DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources FILES_MATCHING PATTERN README.md)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
