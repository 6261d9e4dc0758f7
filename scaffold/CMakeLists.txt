harness_module(scaffold USES check ports)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS templates/*)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/templates.cpp")
add_custom_command(
  OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${embedded}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${templates}
  COMMENT "Embedding the scaffold's templates"
  VERBATIM)
target_sources(harness_scaffold PRIVATE "${embedded}")
