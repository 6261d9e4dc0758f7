# cmake -DOUTPUT=FILE -P embed.cmake
#
# Writes the definition of `template_text`, from the files in templates/.
set(folder "${CMAKE_CURRENT_LIST_DIR}/templates")
file(GLOB_RECURSE names RELATIVE "${folder}" "${folder}/*")
set(cases "")
foreach(name IN LISTS names)
  file(READ "${folder}/${name}" text)
  string(APPEND cases "  if (name == \"${name}\") return R\"template(${text})template\";\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"scaffold/templates.hpp\"

std::optional<std::string_view> harness::scaffold::template_text(std::string_view name) {
${cases}  return std::nullopt;
}
")
