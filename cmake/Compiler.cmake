set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Start-up dominates a hook call, and smaller code means fewer page faults.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffunction-sections -fdata-sections)
# RE2 asks for it, and a precompiled header serves only the modules that share its flags.
add_compile_options(-pthread)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports these inside its own std::string and std::variant.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
  # GCC 16 reports its own clean-up of a braced list in one arm of `?:`.
  add_compile_options(-Wno-dangling-pointer)
endif()
if(HARNESS_WERROR)
  add_compile_options(-Werror)
endif()
if(HARNESS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  # ASan misses an index that is past a view's end but inside its buffer, and an empty optional.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  set(uninstrumented "${CMAKE_CURRENT_LIST_DIR}/uninstrumented.txt")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options("-fsanitize-ignorelist=${uninstrumented}"
                        "SHELL:-Xclang -fno-pch-timestamp") # for ccache
  endif()
endif()
if(HARNESS_FUZZ)
  # Tracing every comparison is slow without inlining, and the seeds hold the keywords already.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
                      "-fsanitize-coverage-ignorelist=${uninstrumented}")
endif()
if(WIN32)
  # A folder compiled as one file has more sections than the usual format holds. The stack is as
  # large as elsewhere, since the deepest nesting that we read takes half of the usual one.
  add_compile_options(-Wa,-mbig-obj)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  add_link_options(LINKER:--stack,8388608)
endif()
if(APPLE)
  add_link_options(LINKER:-dead_strip)
else()
  add_link_options(LINKER:--gc-sections)
endif()
