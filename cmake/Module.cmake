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
endfunction()
