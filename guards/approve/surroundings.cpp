#include "guards/approve/surroundings.hpp"

#include "base/path.hpp"

namespace harness::guards {
namespace {

bool is_there(const std::string& path, workspace::Facts& facts) {
  return facts.info(path).kind != base::FileKind::missing;
}

// The system takes each `..` from where the links before it lead.
std::string as_the_system_resolves(std::string_view word, const std::string& cwd,
                                   workspace::Facts& facts) {
  std::string path = word.starts_with('/') ? "/" : workspace::follow_links(cwd, facts);
  for (const auto& name : base::split_words(word, "/")) {
    path = workspace::follow_links(base::resolve_path(path, name), facts);
  }
  return path;
}

// Whether the project could have put a file there.
bool is_the_projects(std::string_view folder, const CallContext& context) {
  return !folder.starts_with('/') ||
         context.map.in_project(as_the_system_resolves(folder, "/", context.facts), 0) ||
         base::is_within(folder, context.project.root);
}

Result<> check_program(const std::string& program, const std::string& cwd,
                       const CallContext& context) {
  const std::string folders = context.facts.variable("PATH").value_or("/usr/bin");
  for (const auto folder : base::split(folders, ':')) {
    const std::string file = base::child_path(base::resolve_path(cwd, folder), program);
    if (!is_there(workspace::follow_links(file, context.facts), context.facts)) {
      continue;
    }
    if (is_the_projects(folder, context) || is_the_projects(file, context)) {
      return Error{fmt::format("PATH finds `{}` in the project", program)};
    }
    break;
  }
  return {};
}

// git runs what a repository's own settings and hooks name, even to show a status.
Result<> check_repository(const std::string& cwd, const CallContext& context) {
  workspace::Facts& facts = context.facts;
  workspace::Repository* repository = facts.repository_at(cwd);
  if (repository == nullptr || repository->layout.common_folder != context.project.git_folder) {
    return Error{"git would work on another repository than the project's"};
  }
  const auto& [root, git_folder, common_folder] = repository->layout;
  for (std::string folder = cwd; base::is_below(folder, root); folder = base::parent_path(folder)) {
    if (is_there(folder + "/HEAD", facts)) {
      return Error{"git may take this folder for a bare repository"};
    }
  }
  const std::string settings = facts.read(common_folder + "/config").value_or("") +
                               facts.read(git_folder + "/config.worktree").value_or("");
  Strings hook_folders = {common_folder + "/hooks"};
  if (base::contains(base::lower(settings), "hookspath")) {
    base::append(hook_folders, repository->config("core.hooksPath"));
  }
  const auto has_hook = [&](const std::string& folder) {
    return is_there(base::resolve_path(repository->layout.root, folder + "/post-index-change"),
                    facts);
  };
  if (context.matcher.in_list("git_settings_that_run", settings) ||
      is_there(common_folder + "/modules", facts) || std::ranges::any_of(hook_folders, has_hook)) {
    return Error{
        "the repository has settings, a hook or submodules that can make git run a program"};
  }
  return {};
}

}  // namespace

Result<> check_variables(const CallContext& context) {
  for (const auto& name : context.facts.variable_names()) {
    const std::string value = context.facts.variable(name).value_or("");
    const auto is_unsafe = [&](std::string_view folder) {
      return is_the_projects(folder, context);
    };
    const bool loads_code = context.matcher.in_list("loader_variables", name) ||
                            (context.matcher.in_list("loader_paths", name) &&
                             std::ranges::any_of(base::split_words(value, ":"), is_unsafe));
    if (!value.empty() && loads_code) {
      return Error{fmt::format("{} is set", name)};
    }
  }
  return {};
}

Result<> check_inside(const std::string& path, const CallContext& context) {
  if (path != "/dev/null" &&
      !context.map.in_project(workspace::follow_links(path, context.facts), 0)) {
    return Error{"it reaches outside the project"};
  }
  return {};
}

Result<> check_word_stays_inside(const std::string& word, const std::string& cwd,
                                 const CallContext& context) {
  // `cd` takes `link/..` by its letters.
  for (const std::string& path :
       {as_the_system_resolves(word, cwd, context.facts),
        workspace::follow_links(base::resolve_path(cwd, word), context.facts)}) {
    if (is_there(path, context.facts)) {
      HARNESS_TRY(check_inside(path, context));
    }
  }
  return {};
}

Result<> check_surroundings(const Effect& run, const CallContext& context) {
  const policy::Invocation& command = *run.command;
  const std::string cwd = workspace::follow_links(run.world.cwd, context.facts);
  HARNESS_TRY(check_inside(cwd, context));
  HARNESS_TRY(check_program(command.program, cwd, context));
  Strings words = command.operands;
  for (const auto& given : command.options) {
    words.push_back(given.value.value_or(""));
  }
  for (const auto& word :
       context.matcher.in_list("text_commands", command.program) ? Strings() : words) {
    HARNESS_TRY(check_word_stays_inside(word, cwd, context));
  }
  if (command.outermost->model == policy::Model::git) {
    HARNESS_TRY(check_repository(cwd, context));
  }
  return {};
}

}  // namespace harness::guards
