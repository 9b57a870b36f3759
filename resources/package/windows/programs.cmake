# A Windows program either has a console or has none, so Celsmith is linked twice. Explorer starts celsmith.exe, and
# a shell that is given `celsmith` finds celsmith.com first.
set_target_properties(celsmith PROPERTIES SUFFIX .com)
add_executable(celsmith-window WIN32 $<TARGET_OBJECTS:celsmith>)
target_link_libraries(celsmith-window PRIVATE celsmith_ui)
set_target_properties(celsmith-window PROPERTIES OUTPUT_NAME celsmith PDB_NAME celsmith-window qt_no_entrypoint ON)
add_dependencies(celsmith-window celsmith)
list(APPEND programs celsmith-window)

# Clang refuses how fmt 10, which OpenImageIO brings, checks its formats.
target_compile_definitions(celsmith-images PRIVATE FMT_CONSTEVAL=)
target_link_libraries(celsmith_render PRIVATE d3dcompiler dxgi)
# The macros of <windows.h> must not reach the other sources of their folders.
set_source_files_properties(app/console.cpp core/import/helper_process.cpp core/import/reader/memory_limit.cpp
    render/gpu/direct3d.cpp render/shaders/bytecode.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

configure_file(${CMAKE_CURRENT_LIST_DIR}/celsmith.rc.in celsmith.rc @ONLY)
enable_language(RC)
foreach(program ${programs})
    # The window's has it among the objects above.
    if(NOT program STREQUAL celsmith-window)
        target_sources(${program} PRIVATE ${PROJECT_BINARY_DIR}/celsmith.rc)
    endif()
    target_link_options(${program} PRIVATE "$<$<BOOL:${MSVC}>:/MANIFEST:NO;/ENTRY:mainCRTStartup>")
endforeach()
