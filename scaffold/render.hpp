#pragma once

#include "scaffold/vars.hpp"

namespace harness::scaffold {

struct Rendered {
  std::string path;  // relative to the project
  std::string text;
};

// Every file that these variables ask for, apart from the hosts' settings.
//
// In a template, `{{NAME}}` is a value, escaped for the file that it lands in.
// `{{#IF_X}}..{{/IF_X}}` stays if the flag `x` is on or the variable `X` is set, and
// `{{^IF_X}}..{{/IF_X}}` if not.
Result<std::vector<Rendered>> render_files(const Vars& vars);

}  // namespace harness::scaffold
