# The libraries of a cross build. scripts/build_targets.sh has put their archives, and links to their
# headers, under HARNESS_LIBRARIES, as a search would find this machine's own.
foreach(variable HARNESS_LIBRARIES HARNESS_NATIVE_BUILD)
  if(NOT IS_DIRECTORY "${${variable}}")
    message(FATAL_ERROR "A cross build needs ${variable}; scripts/build_targets.sh makes one")
  endif()
endforeach()

include_directories(SYSTEM "${HARNESS_LIBRARIES}/include" "${HARNESS_LIBRARIES}/include/utf8cpp")
foreach(target harness::header_libraries nlohmann_json::nlohmann_json CLI11::CLI11)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
set(targets harness::re2 harness::yaml harness::cmark Catch2::Catch2WithMain)
set(archives re2 yaml-cpp cmark-gfm catch2-main)
foreach(target archive IN ZIP_LISTS targets archives)
  add_library(${target} INTERFACE IMPORTED)
  target_link_libraries(${target} INTERFACE "${HARNESS_LIBRARIES}/lib${archive}.a")
endforeach()

set(HARNESS_USES_ARCHIVES ON)
if(NOT APPLE)
  set(HARNESS_STATIC_LINK -static)
  add_link_options(-static)
endif()
