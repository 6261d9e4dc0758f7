file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness ${sources})
target_link_libraries(harness PRIVATE harness_check harness_scaffold harness_sessions CLI11::CLI11)
target_link_options(harness PRIVATE ${HARNESS_STATIC_LINK})
set_source_files_properties(check.cpp command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS HARNESS_VERSION="${PROJECT_VERSION}")
install(TARGETS harness)

# A further name of the same binary. It is a relative link, so it is installed as it is.
add_custom_command(TARGET harness POST_BUILD
                   COMMAND "${CMAKE_COMMAND}" -E create_symlink harness harness-check
                   WORKING_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/harness-check" TYPE BIN)
