harness_module(base EXCEPT fmt_library.cpp)
target_link_libraries(harness_base PRIVATE harness::re2 harness::yaml harness::cmark
                                           harness::header_libraries nlohmann_json::nlohmann_json
                                           Threads::Threads)
if(HARNESS_STATIC_LINK)
  target_sources(harness_base PRIVATE fmt_library.cpp)
  set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                         SKIP_PRECOMPILE_HEADERS ON)
else()
  target_link_libraries(harness_base PUBLIC $<LINK_ONLY:fmt::fmt>)
endif()
set_source_files_properties(
  version.cpp PROPERTIES COMPILE_DEFINITIONS HARNESS_VERSION="${PROJECT_VERSION}"
                         SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
