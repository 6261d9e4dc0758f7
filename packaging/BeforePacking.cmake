# Run by cpack on the staged files, once for each kind of package.
if(CPACK_HARNESS_MISSING_NOTICES)
  list(JOIN CPACK_HARNESS_MISSING_NOTICES ", " names)
  message(WARNING "The package lacks the licences of ${names}. Before you pass it on, say where "
                  "they are in packaging/Notices.cmake.")
endif()

# Debian's zsh looks in another folder, and its policy asks for a `copyright` and compressed pages.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  file(COPY_FILE "${share}/doc/harness/LICENSE" "${share}/doc/harness/copyright")
  file(GLOB pages "${share}/man/man1/*.1")
  execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()
