# Defines harness::re2, harness::yaml, harness::cmark and harness::header_libraries;
# HARNESS_STATIC_LINK: the option that links an executable statically, or nothing; and
# HARNESS_USES_ARCHIVES: whether the libraries become part of the binary.
#
# RE2 and yaml-cpp come through pkg-config: Debian's RE2 has nothing else, and its CMake target for
# yaml-cpp names the shared library.
include(CheckCXXSourceRuns)
include(CMakePushCheckState)

find_package(Threads REQUIRED)
if(CMAKE_CROSSCOMPILING)
  include(cmake/Cross.cmake)
  return()
endif()
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(CMARK REQUIRED IMPORTED_TARGET libcmark-gfm)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)

# toml++ is among them because Debian has no archive of it.
add_library(harness::header_libraries INTERFACE IMPORTED)
target_include_directories(harness::header_libraries INTERFACE "${XXHASH_INCLUDE_DIR}"
                           "${TOML_INCLUDE_DIR}" "${UTF8_INCLUDE_DIR}" "${RAPIDJSON_INCLUDE_DIR}")

# Loading shared libraries costs more than all the rest of a hook call, and relocating a
# position-independent program a tenth of it.
set(HARNESS_STATIC_LINK "")
if(HARNESS_STATIC AND NOT HARNESS_SANITIZE AND NOT APPLE AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES ${RE2_INCLUDE_DIRS} ${YAML_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${RE2_STATIC_LDFLAGS} ${YAML_STATIC_LDFLAGS} ${CMARK_STATIC_LDFLAGS})
  check_cxx_source_runs([[
    #include <re2/re2.h>
    #include <yaml-cpp/yaml.h>
    int main() { return RE2::FullMatch(YAML::Load("a").Scalar(), "a") ? 0 : 1; }
  ]] HARNESS_CAN_LINK_STATICALLY)
  cmake_pop_check_state()
  if(HARNESS_CAN_LINK_STATICALLY)
    set(HARNESS_STATIC_LINK -static)
    set(HARNESS_USES_ARCHIVES ON)
  endif()
endif()

# With the flags of the precompiled headers, which every module must share.
get_target_property(fmt_folders fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
include_directories(SYSTEM ${fmt_folders})

foreach(package RE2 YAML CMARK)
  string(TOLOWER "harness::${package}" target)
  add_library(${target} INTERFACE IMPORTED)
  if(HARNESS_STATIC_LINK)
    target_include_directories(${target} INTERFACE ${${package}_INCLUDE_DIRS})
    target_link_libraries(${target} INTERFACE ${${package}_STATIC_LDFLAGS})
  else()
    target_link_libraries(${target} INTERFACE PkgConfig::${package})
  endif()
endforeach()
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
