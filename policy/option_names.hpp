#pragma once

#include <array>
#include <string_view>

#include "policy/vocabulary.hpp"

// The option names that C++ looks up in a grammar. Both ends are checked by the build: the compiler
// refuses a lookup of a name that is not declared here, and the built-in YAML does not compile
// unless a grammar with that model defines each.
namespace harness::policy {

struct DeclaredOptions {
  Model model;             // `none` for names that mean the same in any grammar
  std::string_view names;  // with a space before and after each
};

inline constexpr auto declared_options = std::to_array<DeclaredOptions>({
    {Model::none, " chdir dry_run help "},
    // Files
    {Model::none, " recursive include exclude kept no_clobber append stores target no_target "},
    // Output
    {Model::none, " in_temp parent directory long itself all content names environment_drive "},
    // Code
    {Model::none, " print captures same_shell script task_file workspace "},
    // PowerShell and cmd
    {Model::none, " path literal_path leaf lists takes_items renames force depth "},
    {Model::none, " files_only subfolders only_files only_folders "},

    {Model::find,
     " pattern_first exclude hidden glob extension type depth exec exec_batch no_ignore "},
    {Model::xargs, " arg_file replace whole_lines one_by_one "},
    {Model::search, " pattern pattern_file fixed extended word ignore_case invert "},
    {Model::search, " include exclude type hidden skips_hidden no_ignore skips_ignored "},
    {Model::search, " unrestricted recursive context "},
    {Model::sed, " script script_file extended quiet whole_input in_place "},
    {Model::git, " git_dir work_tree config "},
    {Model::git_add, " all update force "},
    {Model::git_branch, " delete force_delete force move force_move remotes show_current lists "},
    {Model::git_branch, " copy force_copy upstream "},
    {Model::git_checkout, " create recreate force detach track side pathspec_file "},
    {Model::git_clean, " only_ignored ignored_too folders keep "},
    {Model::git_commit, " all message file trailer fixup "},
    {Model::git_ls_files, " others modified ignored standard staged compares names "},
    {Model::git_merge, " no_commit resumes message file "},
    {Model::git_push, " all mirror tags delete force lease "},
    {Model::git_reset, " hard "},
    {Model::git_restore, " worktree staged side source pathspec_file "},
    {Model::git_rev_parse, " toplevel git_folder short_name "},
    {Model::git_rm, " force cached "},
    {Model::git_stash, " partial untracked "},
    {Model::git_switch, " create recreate force detach track "},
    {Model::git_worktree, " create detach force "},
});

// A name from `declared_options`. Only a literal converts to one.
class OptionName {
 public:
  consteval OptionName(const char* name) : text_(name) {
    if (!is_declared(text_)) {
      declare_this_name_in_option_names_hpp();
    }
  }

  [[nodiscard]] constexpr std::string_view text() const { return text_; }

 private:
  static constexpr bool is_declared(std::string_view name) {
    for (const auto& [model, names] : declared_options) {
      for (auto at = names.find(name); at != std::string_view::npos;
           at = names.find(name, at + 1)) {
        if (names[at - 1] == ' ' && names[at + name.size()] == ' ') {
          return true;
        }
      }
    }
    return false;
  }

  // Not constexpr, so a call of it is a compile error that shows this name.
  static void declare_this_name_in_option_names_hpp() {}

  std::string_view text_;
};

}  // namespace harness::policy
