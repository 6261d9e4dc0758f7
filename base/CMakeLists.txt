set(other_system windows)
if(WIN32)
  set(other_system posix)
endif()
file(GLOB others CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" os/${other_system}/*.cpp)
harness_module(base EXCEPT fmt_library.cpp ${others})
target_link_libraries(harness_base PRIVATE harness::re2 harness::yaml harness::cmark
                                           harness::header_libraries nlohmann_json::nlohmann_json
                                           Threads::Threads)
if(HARNESS_USES_ARCHIVES)
  target_sources(harness_base PRIVATE fmt_library.cpp)
  set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                         SKIP_PRECOMPILE_HEADERS ON)
else()
  target_link_libraries(harness_base PUBLIC $<LINK_ONLY:fmt::fmt>)
endif()
set_source_files_properties(
  version.cpp PROPERTIES COMPILE_DEFINITIONS HARNESS_VERSION="${PROJECT_VERSION}"
                         SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
