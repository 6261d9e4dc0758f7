cmake_minimum_required(VERSION 3.21)
project(harness VERSION 0.1.0 DESCRIPTION "Guard hooks for coding agents" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(HARNESS_STATIC "Link statically where the archives exist" ON)
option(HARNESS_TESTS "Build the tests" OFF)
option(HARNESS_WERROR "Treat compiler warnings as errors" OFF)
option(HARNESS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Module.cmake)

# Each module uses only those before it.
add_subdirectory(base)
add_subdirectory(shell)
add_subdirectory(workspace)
add_subdirectory(ledger)
add_subdirectory(policy)
add_subdirectory(guards)
add_subdirectory(ports)
add_subdirectory(check)
add_subdirectory(scaffold)
add_subdirectory(sessions)
add_subdirectory(app)

if(HARNESS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
