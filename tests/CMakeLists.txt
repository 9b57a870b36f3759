add_library(celsmith_test_support STATIC)
celsmith_sources(celsmith_test_support support/*.cpp support/*.h)
target_link_libraries(celsmith_test_support PUBLIC celsmith_ui Qt6::Test)
target_compile_definitions(celsmith_test_support PUBLIC
    CELSMITH_SOURCE="${PROJECT_SOURCE_DIR}" CELSMITH_WEB="${PROJECT_BINARY_DIR}/web"
    CELSMITH_PROGRAM="$<TARGET_FILE:celsmith>")
# Tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(celsmith_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_precompile_headers(celsmith_test_support PRIVATE
    <QtWidgets> <QTest> <rhi/qrhi.h> <glm/glm.hpp> <nlohmann/json.hpp> <expected> <ranges>)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
if(NOT LINUX)
    list(FILTER tests EXCLUDE REGEX "safety_test|memory_test")
else()
    set(on_own_display ${CMAKE_CURRENT_SOURCE_DIR}/own-display)
endif()
foreach(source ${tests})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE celsmith_test_support)
    target_precompile_headers(${name} REUSE_FROM celsmith_test_support)
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${on_own_display} $<TARGET_FILE:${name}>)
    set_tests_properties(${name} PROPERTIES TIMEOUT 4800 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=900000
        FAIL_REGULAR_EXPRESSION "Validation Error")
    if(NOT on_own_display)
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
    endif()
endforeach()
target_link_libraries(passes_test PRIVATE OpenEXR::OpenEXR)
# The longest start first, so that no core is left idle at the end.
set_tests_properties(blender_test godot_test three_test PROPERTIES COST 1000)

# It compiles the support code again, optimised: the linker would give Celsmith the tests' slow copies of inline functions.
add_executable(benchmark)
celsmith_sources(benchmark benchmark/*.cpp benchmark/*.h support/*.cpp)
target_link_libraries(benchmark PRIVATE celsmith_ui Qt6::Test assimp::assimp)
target_compile_definitions(benchmark PRIVATE $<TARGET_PROPERTY:celsmith_test_support,INTERFACE_COMPILE_DEFINITIONS>)
set_target_properties(benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(benchmark celsmith)

add_test(NAME viewport_test_at_pixel_ratio_2
    COMMAND ${on_own_display} $<TARGET_FILE:viewport_test> showsWhatAStillShows:vulkan)
set_tests_properties(viewport_test_at_pixel_ratio_2 PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2)
