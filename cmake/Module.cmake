include(CheckLinkerFlag)

# harness_precompile(NAME HEADER...)
function(harness_precompile name)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

# The headers that nearly every file includes, compiled once: one set for the modules up to
# `effects`, and one for those above it.
set(lower <algorithm> <array> <chrono> <deque> <functional> <map> <memory> <optional> <set> <span>
          <string> <variant> <vector> <fmt/core.h> <base/formats/json.hpp>)
harness_precompile(harness_lower_headers ${lower})
harness_precompile(harness_upper_headers ${lower} <effects/call_context.hpp> <effects/effect.hpp>
                   <effects/tool_call.hpp>)
set(HARNESS_HEADERS harness_lower_headers)

# harness_not_hot(TARGET)
#
# For code that a hook call never runs. It compiles in three quarters of the time.
function(harness_not_hot target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# harness_order_functions(TARGET FILE)
#
# Lays the functions that FILE names side by side, and the libraries' object files that it names.
# Page faults are a third of a hook call, and this spares a third of those. A name that the build
# does not have does no harm.
function(harness_order_functions target list)
  if(NOT HARNESS_STATIC_LINK OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
  file(STRINGS "${list}" sections REGEX "^[^#]")
  list(TRANSFORM sections REPLACE ".+" "*.a:\\0(.text .text.*)" REGEX "\\.o$")
  list(TRANSFORM sections REPLACE ".+" "*(.text.\\0 .text.startup.\\0 .text.unlikely.\\0)"
       REGEX "[^)]$")
  list(JOIN sections "\n" sections)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}_order.ld")
  file(CONFIGURE OUTPUT "${script}" CONTENT
       "SECTIONS { .text.hot : {\n*crt*.o(.text)\n*(.text.startup)\n${sections}\n} }
        INSERT BEFORE .text;\n")
  # gold and mold do not know INSERT.
  check_linker_flag(CXX "LINKER:-T,${script}" HARNESS_CAN_ORDER_FUNCTIONS)
  if(HARNESS_CAN_ORDER_FUNCTIONS)
    target_link_options(${target} PRIVATE "LINKER:-T,${script}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  endif()
endfunction()

# harness_share_work(TARGET)
#
# Compiles the target's sources a folder at a time. Most of a file's cost is the library templates
# that it instantiates, and a folder's files then share them. So a name in an unnamed namespace must
# be unique in its folder.
function(harness_share_work target)
  target_precompile_headers(${target} REUSE_FROM ${HARNESS_HEADERS})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HARNESS_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# harness_module(NAME [USES MODULE...] [EXCEPT FILE...])
#
# Makes the sources in the current folder and below the library harness_NAME.
function(harness_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT} "")
  list(TRANSFORM arg_USES PREPEND harness_)
  add_library(harness_${name} STATIC ${sources})
  target_include_directories(harness_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(harness_${name} PUBLIC ${arg_USES})
  harness_share_work(harness_${name})
endfunction()

# harness_generator(NAME)
#
# The program in the current folder's embed_main.cpp, which the build runs to write C++. A cross
# build takes it from the native one in HARNESS_NATIVE_BUILD.
function(harness_generator name)
  if(CMAKE_CROSSCOMPILING)
    add_executable(${name} IMPORTED)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${HARNESS_NATIVE_BUILD}/${name}")
    return()
  endif()
  add_executable(${name} embed_main.cpp)
  target_precompile_headers(${name} REUSE_FROM ${HARNESS_HEADERS})
  target_link_libraries(${name} PRIVATE harness_policy_language)
  harness_not_hot(${name})
endfunction()

# harness_embed(NAME FOLDER HEADER FUNCTION [FILE])
#
# Defines, in a module, the function that gives the text of each file below a folder by its name.
function(harness_embed name folder header function)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  set(pattern "*")
  if(ARGN)  # only the files of this name
    set(pattern "${ARGN}")
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/${pattern}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DHEADER=${header}" "-DFUNCTION=${function}"
            "-DPATTERN=${pattern}" "-DOUTPUT=${output}" -P "${script}"
    DEPENDS "${script}" ${files}
    COMMENT "Embedding the files of ${name}"
    VERBATIM)
  target_sources(harness_${name} PRIVATE "${output}")
endfunction()
