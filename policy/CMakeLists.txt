# The language. The built-in YAML is compiled by this same code, at build time, into harness_policy.
harness_module(policy_language USES shell workspace EXCEPT embed_main.cpp load.cpp)

harness_generator(harness_embed_policy)

file(GLOB_RECURSE packs CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" packs/*.yaml)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" programs/*.yaml)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" lists/*.yaml)
# Last, as their settings files join a list that a pack defines.
file(GLOB hosts CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ../ports/hosts/*.yaml)
set(yaml ${programs} ${packs} ${lists} ${hosts})
list(TRANSFORM yaml PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE yaml_paths)
set(image "${CMAKE_CURRENT_BINARY_DIR}/builtin_image.cpp")
add_custom_command(
  OUTPUT "${image}"
  COMMAND harness_embed_policy "${image}" ${yaml}
  DEPENDS harness_embed_policy ${yaml_paths}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Compiling the built-in policy")

add_library(harness_policy STATIC load.cpp "${image}")
target_link_libraries(harness_policy PUBLIC harness_policy_language)
target_precompile_headers(harness_policy REUSE_FROM ${HARNESS_HEADERS})
