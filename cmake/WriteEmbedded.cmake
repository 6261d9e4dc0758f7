# cmake -DFOLDER=... -DPATTERN=... -DHEADER=... -DFUNCTION=... -DOUTPUT=... -P WriteEmbedded.cmake
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/${PATTERN}")
set(cases "")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" text)
  string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"${HEADER}\"

std::optional<std::string_view> ${FUNCTION}(std::string_view name) {
${cases}  return std::nullopt;
}
")
