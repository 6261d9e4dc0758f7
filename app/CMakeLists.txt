file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness ${sources})
target_link_libraries(harness PRIVATE harness_check harness_scaffold harness_sessions CLI11::CLI11)
target_link_options(harness PRIVATE ${HARNESS_STATIC_LINK})
set_source_files_properties(check.cpp command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS HARNESS_VERSION="${PROJECT_VERSION}")
install(TARGETS harness)

# Further names of the same binary. They are relative links, so they are installed as they are.
foreach(name harness-check harness-view)
  add_custom_command(TARGET harness POST_BUILD
                     COMMAND "${CMAKE_COMMAND}" -E create_symlink harness ${name}
                     WORKING_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" TYPE BIN)
endforeach()
