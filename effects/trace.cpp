#include "effects/trace.hpp"

#include "base/path.hpp"
#include "effects/programs/patch_effects.hpp"
#include "effects/tracer.hpp"
#include "effects/verbs/verbs.hpp"

namespace harness::effects {
namespace {

// One overload for each kind of action.
class ActionTracer {
 public:
  ActionTracer(const ToolCall& call, Place place, const EffectSink& sink)
      : call_(call), place_(std::move(place)), sink_(sink) {}

  Result<> operator()(const RunShell& shell) const {
    shell::World world = place_.world;
    if (!shell.folder.empty()) {
      world.cwd = workspace::follow_links(base::resolve_path(call_.cwd, with_home(shell.folder)),
                                          place_.context->facts);
    }
    if (shell.is_guessed) {
      place_.context->gaps.add({Gap::Kind::unmapped_tool, call_.tool});
    }
    Tracer(*place_.context, sink_).trace(shell.command, shell.dialect, world);
    return {};
  }

  Result<> operator()(const ReadFile& read) const {
    sink_(on_file(EffectKind::reads, read.path));
    return {};
  }

  Result<> operator()(const WriteFile& write) const {
    Effect effect = on_file(EffectKind::writes, write.path);
    effect.facts.set(Fact::truncates);
    sink_(effect);
    return {};
  }

  Result<> operator()(const EditFile& edit) const {
    sink_(on_file(EffectKind::writes, edit.path));
    return {};
  }

  Result<> operator()(const DeleteFile& deletion) const {
    return (*this)(RunShell{as_command(deletion)});
  }

  // The search is the tool's own: no rule about running `rg` should see it.
  Result<> operator()(const Search& search) const {
    Tracer tracer(*place_.context, [&](Effect effect) {
      effect.command = nullptr;
      effect.facts.set(Fact::file_tool);
      if (effect.kind != EffectKind::run) {
        sink_(effect);
      }
    });
    tracer.show(tracer.run({as_ripgrep(search)}, place_.world).output);
    return {};
  }

  Result<> operator()(const Patch& patch) const {
    auto files = parse_patch(patch.text);
    HARNESS_TRY(files);
    const auto whole = std::make_shared<const std::vector<FilePatch>>(*std::move(files));
    for (const FilePatch& file : *whole) {
      for (Effect& effect : effects_of(file, place_)) {
        effect.facts.set(Fact::file_tool);
        effect.patch = whole;
        sink_(effect);
      }
    }
    return {};
  }

  Result<> operator()(const Dispatch& dispatch) const {
    sink_(place_.effect(EffectKind::dispatches, dispatch.seat));
    return {};
  }

  Result<> operator()(const Fetch& fetch) const {
    if (std::string host = host_in(fetch.url); !host.empty()) {
      sink_(place_.effect(EffectKind::contacts, std::move(host)));
    }
    return {};
  }

  Result<> operator()(const Other& other) const {
    if (!other.is_known && !call_.tool.empty()) {
      place_.context->gaps.add({Gap::Kind::unmapped_tool, call_.tool});
      if (!trace_described_tool()) {
        trace_file_tool();
      }
    }
    return {};
  }

 private:
  // `mcp__SERVER__TOOL` is a subcommand of the program `mcp:`, as `SERVER__TOOL` or as `TOOL`. The
  // fields of its input are the options.
  [[nodiscard]] bool trace_described_tool() const {
    const auto full_name = base::after(call_.tool, "mcp__");
    const auto short_name = base::after(full_name, "__");
    for (const auto name : {full_name, short_name}) {
      if (place_.context->policy.program(fmt::format("mcp: {}", name)) == nullptr) {
        continue;
      }
      Strings words = {"mcp:", std::string(name)};
      // Some servers wrap their fields in one object.
      const auto& fields = call_.input.members();
      const bool is_wrapped = fields.size() == 1 && fields[0].value.is_object();
      for (const auto& [key, value] : is_wrapped ? fields[0].value.members() : fields) {
        for (const auto text :
             value.is_true() ? std::vector<std::string_view>{"true"} : base::strings_in(value)) {
          words.push_back(
              fmt::format("-{}={}", key, with_home(base::replace_all(text, {"\0", 1}, ""))));
        }
      }
      Tracer tracer(*place_.context, sink_);
      tracer.show(tracer.run({std::move(words)}, place_.world).output);
      return true;
    }
    return false;
  }

  // A tool that we do not know, whose name says that it reads or writes files on this machine.
  void trace_file_tool() const {
    const policy::PatternMatcher& matcher = place_.context->matcher;
    const bool writes = matcher.in_list("file_writing_tools", call_.tool);
    const auto is_remote = [&](const Json::Member& it) {
      return matcher.in_list("remote_inputs", it.key);
    };
    if ((!writes && !matcher.in_list("file_reading_tools", call_.tool)) ||
        std::ranges::any_of(call_.input.members(), is_remote)) {
      return;
    }
    for (const auto& [key, value] : call_.input.members()) {
      for (const auto path : matcher.in_list("path_inputs", key)
                                 ? base::strings_in(value)
                                 : std::vector<std::string_view>()) {
        if (!path.empty() && !base::contains(path, '\0')) {
          sink_(on_file(writes ? EffectKind::writes : EffectKind::reads,
                        std::string(base::without_prefix(path, "file://"))));
        }
      }
    }
  }

  [[nodiscard]] std::string with_home(const std::string& path) const {
    if (path == "~" || path.starts_with("~/")) {
      return place_.context->project.home + path.substr(1);
    }
    return path;
  }

  [[nodiscard]] Effect on_file(EffectKind kind, const std::string& path) const {
    Effect effect = place_.on_path(kind, with_home(path));
    effect.facts.set(Fact::file_tool);
    return effect;
  }

  [[nodiscard]] Strings as_ripgrep(const Search& search) const {
    Strings words = {"rg", "--hidden", "--regexp", search.pattern};
    if (!search.shows_lines) {
      words.emplace_back("--files-with-matches");
    }
    if (search.ignores_case) {
      words.emplace_back("--ignore-case");
    }
    if (search.is_literal) {
      words.emplace_back("--fixed-strings");
    }
    if (search.takes_ignored) {
      words.emplace_back("--no-ignore");
    }
    for (const auto& glob : search.globs) {
      words.push_back("--glob=" + glob);
    }
    if (!search.type.empty()) {
      words.push_back("--type=" + search.type);
    }
    words.emplace_back("--");
    words.push_back(base::or_else(with_home(search.path), "."));
    return words;
  }

  const ToolCall& call_;
  Place place_;
  const EffectSink& sink_;
};

}  // namespace

Result<> trace(const ToolCall& call, CallContext& context, const EffectSink& sink) {
  for (const ToolCall& part : parts_of(call)) {
    HARNESS_TRY(trace(part, context, sink));
  }
  // Before any rule searches it.
  if (command_of(call).size() > max_command_size) {
    return Error{"the command is larger than the limit of 4 MiB"};
  }
  Place place{&context, {}};
  place.world.cwd = workspace::follow_links(call.cwd, context.facts);
  sink(place.effect(EffectKind::tool, call.tool));
  if (call.fault) {
    return *call.fault;
  }
  try {
    return std::visit(ActionTracer(call, std::move(place), sink), call.action);
  } catch (const shell::Unreadable& error) {
    return Error{error.what()};
  }
}

}  // namespace harness::effects
