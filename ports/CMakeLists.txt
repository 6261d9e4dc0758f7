harness_module(ports USES guards EXCEPT embed_main.cpp)

harness_embed(ports plugins ports/setup/files/generated.hpp harness::ports::plugin_source)

add_executable(harness_embed_hosts embed_main.cpp)
target_precompile_headers(harness_embed_hosts REUSE_FROM ${HARNESS_HEADERS})
target_link_libraries(harness_embed_hosts PRIVATE harness_policy_language)
harness_not_hot(harness_embed_hosts)

file(GLOB hosts CONFIGURE_DEPENDS hosts/*.yaml)
set(specs "${CMAKE_CURRENT_BINARY_DIR}/host_specs.cpp")
add_custom_command(
  OUTPUT "${specs}"
  COMMAND harness_embed_hosts "${specs}" ${hosts}
  DEPENDS harness_embed_hosts ${hosts}
  COMMENT "Compiling the hosts' descriptions")
target_sources(harness_ports PRIVATE "${specs}")
