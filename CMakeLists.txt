cmake_minimum_required(VERSION 3.25)
project(Celsmith VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT MSVC)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    add_compile_options(-Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers)
endif()

set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 6.8 REQUIRED COMPONENTS Concurrent Gui ShaderTools Svg Test Widgets)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.10)
    find_package(Qt6 REQUIRED COMPONENTS GuiPrivate ShaderToolsPrivate)
endif()
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# A layer is every source file in its folder, and links only to the layer below it.
function(celsmith_layer folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(celsmith_${folder} STATIC ${sources})
    target_include_directories(celsmith_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(celsmith_${folder} PUBLIC ${ARGN})
    target_precompile_headers(celsmith_${folder} PRIVATE
        <QDir> <QImage> <QMap> <QObject> <glm/glm.hpp> <algorithm> <expected> <functional> <ranges> <variant>
        <nlohmann/json.hpp>)
endfunction()

celsmith_layer(core Qt6::Gui Qt6::Concurrent glm::glm nlohmann_json::nlohmann_json
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} resources/* shaders/*)
list(FILTER resources EXCLUDE REGEX "^resources/package/|^resources/sample/.*\\.py$|\\.pyc$")
qt_add_resources(celsmith_core celsmith PREFIX / FILES ${resources})

celsmith_layer(render celsmith_core Qt6::GuiPrivate Qt6::ShaderToolsPrivate)
target_precompile_headers(celsmith_render PRIVATE <rhi/qrhi.h>)
find_file(CELSMITH_SOFTWARE_VULKAN lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d
    DOC "Manifest of the software Vulkan driver used where there is no GPU")
set_source_files_properties(render/device.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS CELSMITH_SOFTWARE_VULKAN="${CELSMITH_SOFTWARE_VULKAN}")

celsmith_layer(ui celsmith_render Qt6::Widgets Qt6::Svg)
target_precompile_headers(celsmith_ui PRIVATE <QtWidgets> <rhi/qrhi.h>)
set_target_properties(celsmith_ui PROPERTIES AUTOMOC ON)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp app/*.h)
add_executable(celsmith ${app_sources})
target_link_libraries(celsmith PRIVATE celsmith_ui)
target_compile_definitions(celsmith PRIVATE CELSMITH_VERSION="${PROJECT_VERSION}")
target_precompile_headers(celsmith PRIVATE <QtCore> <QImage> <glm/glm.hpp>)

include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/celsmith)
# A package has its libraries beside it; a plain install finds them where it was built.
# A separate path for the build would be padded with empty entries, which load libraries from the current folder.
set_target_properties(celsmith PROPERTIES INSTALL_RPATH $ORIGIN/../lib INSTALL_RPATH_USE_LINK_PATH ON
    BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS celsmith)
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
