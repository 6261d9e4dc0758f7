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
  if(HARNESS_SANITIZE) # only here, so that the ordinary build still shows a missing include
    target_precompile_headers(harness_${name} PRIVATE <algorithm> <array> <chrono> <functional>
                              <map> <memory> <optional> <set> <span> <string> <variant> <vector>)
  endif()
endfunction()

# harness_embed(NAME FOLDER HEADER FUNCTION)
#
# Defines, in a module, the function that gives the text of each file below a folder by its name.
function(harness_embed name folder header function)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DHEADER=${header}" "-DFUNCTION=${function}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS "${script}" ${files}
    COMMENT "Embedding the files of ${name}"
    VERBATIM)
  target_sources(harness_${name} PRIVATE "${output}")
endfunction()
