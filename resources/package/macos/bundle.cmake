# Makes bin/celsmith.app, with the helpers and the data inside it.
set_target_properties(celsmith PROPERTIES MACOSX_BUNDLE ON MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_LIST_DIR}/Info.plist.in
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
target_link_libraries(celsmith_render PUBLIC objc)

set(contents $<TARGET_BUNDLE_CONTENT_DIR:celsmith>)
set(helpers ${programs})
list(REMOVE_ITEM helpers celsmith)
list(TRANSFORM helpers REPLACE .+ $<TARGET_FILE:\\0>)
set_property(TARGET celsmith APPEND PROPERTY LINK_DEPENDS ${helpers} ${blender_extension})
add_custom_command(TARGET celsmith POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${helpers} ${contents}/MacOS
    COMMAND ${CMAKE_COMMAND} -E make_directory ${contents}/Resources
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_LIST_DIR}/celsmith.icns ${blender_extension} ${contents}/Resources)
