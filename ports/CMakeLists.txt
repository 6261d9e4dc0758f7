harness_module(ports USES guards EXCEPT embed_main.cpp)

harness_embed(ports plugins ports/setup/files/generated.hpp harness::ports::plugin_source)

harness_generator(harness_embed_hosts)

file(GLOB hosts CONFIGURE_DEPENDS hosts/*.yaml)
set(specs "${CMAKE_CURRENT_BINARY_DIR}/host_specs.cpp")
add_custom_command(
  OUTPUT "${specs}"
  COMMAND harness_embed_hosts "${specs}" ${hosts}
  DEPENDS harness_embed_hosts ${hosts}
  COMMENT "Compiling the hosts' descriptions")
target_sources(harness_ports PRIVATE "${specs}")
