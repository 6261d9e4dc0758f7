if(NOT CMAKE_CROSSCOMPILING)
  find_package(Catch2 REQUIRED)
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# The unit tests replay the inputs that are kept for these, with any compiler.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_targets.cpp)
add_library(harness_fuzz_targets OBJECT fuzz/checks.cpp ${fuzz_targets})
target_compile_options(harness_fuzz_targets PRIVATE -O0)
target_link_libraries(harness_fuzz_targets PUBLIC harness_sessions)
if(HARNESS_FUZZ)
  add_executable(harness_fuzz fuzz/fuzzer.cpp)
  target_link_libraries(harness_fuzz PRIVATE harness_fuzz_targets)
  target_link_options(harness_fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Every *_test.cpp goes into one Catch2 binary.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *_test.cpp)
if(WIN32)  # those that need sh or fork; platforms/under_wine.py covers that ground
  add_executable(harness_crash platforms/crash.cpp)
  target_link_libraries(harness_crash PRIVATE harness_base)
  foreach(file IN LISTS unit_tests)
    file(STRINGS "${file}" needs REGEX "[. >]sh\\(|<unistd|<sys/")
    if(needs)
      list(REMOVE_ITEM unit_tests "${file}")
    endif()
  endforeach()
endif()
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(harness_tests ${unit_tests} ${support})
set(wine_drive $<$<BOOL:${WIN32}>:/mnt/z>)
target_compile_definitions(harness_tests PRIVATE
                           HARNESS_SOURCE_DIR="${wine_drive}${PROJECT_SOURCE_DIR}")
target_compile_options(harness_tests PRIVATE -O0)
target_precompile_headers(harness_tests PRIVATE support/catch.hpp)
target_link_libraries(harness_tests PRIVATE harness_fuzz_targets Catch2::Catch2WithMain)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(harness_tests PRIVATE HARNESS_CATCH2_V3)
endif()
add_test(NAME unit COMMAND harness_tests)
set_tests_properties(unit PROPERTIES TIMEOUT 600)

add_executable(harness_dump_commands shell/dump_commands.cpp support/command_list.cpp)
target_link_libraries(harness_dump_commands PRIVATE harness_shell)

# Every test_*.py is one test, named after its path: app/test_hook.py is `app/hook`.
file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
set(environment "HARNESS_BIN=${PROJECT_BINARY_DIR}/harness"
                "HARNESS_DUMP_COMMANDS=$<TARGET_FILE:harness_dump_commands>")
foreach(file IN LISTS python_tests)
  string(REGEX REPLACE "test_([^/]*)\\.py$" "\\1" name "${file}")
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m support.run "${file}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1500
                                          ENVIRONMENT "${environment}")
endforeach()
