# Included by OpenImageIO's project. Its image processing has to be linked, but Celsmith never calls it, and
# optimising it would take longer than all the rest.
function(leave_unoptimised)
    file(GLOB unused src/libOpenImageIO/imagebufalgo*.cpp src/libOpenImageIO/color_ocio.cpp
        src/libOpenImageIO/maketexture.cpp src/libOpenImageIO/printinfo.cpp src/libtexture/*.cpp)
    set_source_files_properties(${unused} TARGET_DIRECTORY OpenImageIO PROPERTIES COMPILE_OPTIONS -O0)
endfunction()
cmake_language(DEFER CALL leave_unoptimised)
# GCC's library keeps the state of std::call_once in this kind of storage.
add_compile_options(-femulated-tls)
