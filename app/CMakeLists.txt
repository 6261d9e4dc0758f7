harness_module(commands USES view scaffold sessions EXCEPT main.cpp hook.cpp handlers.cpp)
harness_not_hot(harness_commands)
target_link_libraries(harness_commands PRIVATE CLI11::CLI11)

# The libraries of the hook are linked first, so that the templates that it shares with the other
# commands are its own, optimised copies.
add_executable(harness main.cpp hook.cpp handlers.cpp)
target_precompile_headers(harness REUSE_FROM ${HARNESS_HEADERS})
foreach(module base workspace policy policy_language shell effects guards ledger ports)
  target_sources(harness PRIVATE "$<TARGET_OBJECTS:harness_${module}>")
endforeach()
target_link_libraries(harness PRIVATE harness_commands)
target_link_options(harness PRIVATE ${HARNESS_STATIC_LINK})
harness_order_functions(harness "${PROJECT_SOURCE_DIR}/cmake/hot_functions.txt")
install(TARGETS harness)

# Further names of the same binary. They are relative links, so they are installed as they are.
if(WIN32)
  return()
endif()
foreach(name harness-check harness-view)
  add_custom_command(TARGET harness POST_BUILD
                     COMMAND "${CMAKE_COMMAND}" -E create_symlink harness ${name}
                     WORKING_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" TYPE BIN)
endforeach()
