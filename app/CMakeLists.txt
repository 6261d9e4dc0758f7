file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness ${sources})
target_link_libraries(harness PRIVATE harness_ports CLI11::CLI11)
target_link_options(harness PRIVATE ${HARNESS_STATIC_LINK})
set_source_files_properties(command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS HARNESS_VERSION="${PROJECT_VERSION}")
install(TARGETS harness)
