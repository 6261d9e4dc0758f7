#include "policy/load.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "policy/codec.hpp"
#include "policy/compiler/compile.hpp"

namespace harness::policy {
namespace {

// A file that makes a layer without being named by another.
struct Top {
  std::string file;
  Owner owner;
  Layer::Standing standing = {};
  std::optional<std::string> text = {};  // in the place of the file's
};

std::vector<Top> tops_of(const workspace::Project& project, const LoadOptions& options) {
  std::vector<Top> tops;
  for (const auto& file : project.organisation_policy_files) {
    tops.push_back({file, Owner::organisation});
  }
  for (const auto& file : project.user_policy_files) {
    // A variable can point into the project, and that gives a file there no rank.
    tops.push_back({file, base::is_within(file, project.root) ? Owner::project : Owner::user});
  }
  std::size_t outer = 0;
  const auto only_adds = [&] { return outer > 0 && outer == project.binding_policies; };
  for (const auto& root : project.outer_policy_roots) {
    tops.push_back(
        {base::child_path(root, workspace::policy_file_name), Owner::project, {root, only_adds()}});
    ++outer;
  }
  tops.push_back({project.policy_file, Owner::project, {"", only_adds()}, options.nearest_text});
  std::erase_if(tops, [](const Top& top) { return !top.text && !base::exists(top.file); });

  // The relative globs of a policy that is not the project's start at its outermost root.
  for (Top& top : tops) {
    if (top.owner != Owner::project &&
        project.outer_policy_roots.size() > project.binding_policies) {
      top.standing.root = project.root;
    }
  }
  return tops;
}

// The compiled layers above the built-in one, with what tells whether they still hold.
struct Stack {
  struct Entry {
    std::uint32_t top = 0;  // that it is, or that extends it
    std::string file;
    std::string sum;  // of its bytes
  };
  std::vector<Entry> entries;
  std::vector<Layer> layers = {builtin_layer()};
  std::string broken_file;
};

// Compiles each file after those that it extends.
class Loader {
 public:
  Loader(Stack& stack, const std::string& home, std::vector<Stray>* strays)
      : stack_(stack), home_(home), strays_(strays) {}

  Result<> add_top(const Top& top, std::uint32_t number) {
    owner_ = top.owner;
    top_ = number;
    return add(top.file, top.text);
  }

 private:
  Result<> add(const std::string& file, const std::optional<std::string>& given_text) {
    const std::string real = base::real_path(file);
    if (base::has(done_, real)) {
      return {};
    }
    stack_.broken_file = file;
    const auto bytes = given_text ? *given_text : base::read_file(file, max_policy_size);
    HARNESS_TRY(bytes);
    auto text = base::decode_text(*bytes).with_context(file + ": ");
    HARNESS_TRY(text);
    const Source source{file, *std::move(text)};
    const auto extensions = extensions_of(source);
    HARNESS_TRY(extensions);

    open_.push_back(real);
    for (const Extension& extension : *extensions) {
      const auto path = find(extension, real).with_context(extension.place + ": ");
      HARNESS_TRY(path);
      HARNESS_TRY(add(*path, std::nullopt));
      stack_.broken_file = file;
    }
    open_.pop_back();

    auto layer = compile(source, owner_, stack_.layers, strays_);
    HARNESS_TRY(layer);
    stack_.layers.push_back(*std::move(layer));
    stack_.entries.push_back({top_, file, base::digest(*bytes)});
    done_.push_back(real);
    return {};
  }

  Result<std::string> find(const Extension& extension, const std::string& named_in) const {
    constexpr std::size_t max_files = 64;
    const std::string& name = extension.path;
    if (base::contains(name, "://")) {
      return Error{
          "`extends` takes files, as the hook never uses the network; check the file out "
          "beside the project, or as a submodule"};
    }
    const bool is_in_home = name.starts_with("~/") && !home_.empty();
    std::string path = is_in_home ? base::resolve_path(home_, name.substr(2))
                                  : base::resolve_path(base::parent_path(named_in),
                                                       base::replace_all(name, "\\", "/"));
    const std::string real = base::real_path(path);
    if (base::file_info(real).kind != base::FileKind::file) {
      return Error{fmt::format("it extends {}, and there is no such file", path)};
    }
    if (const auto start = std::ranges::find(open_, real); start != open_.end()) {
      return Error{fmt::format("`extends` goes round in a cycle: {} -> {}",
                               base::join({start, open_.end()}, " -> "), real)};
    }
    if (open_.size() + done_.size() >= max_files) {
      return Error{fmt::format("the policy has more than {} files", max_files)};
    }
    return path;
  }

  Stack& stack_;
  const std::string& home_;
  std::vector<Stray>* strays_;
  Owner owner_ = Owner::project;
  std::uint32_t top_ = 0;
  Strings open_;  // being read, outermost first
  Strings done_;
};

Result<> compile_all(const std::vector<Top>& tops, const std::string& home, Stack& stack,
                     std::vector<Stray>* strays = nullptr) {
  Loader loader(stack, home, strays);
  for (std::uint32_t number = 0; number < tops.size(); ++number) {
    if (const auto added = loader.add_top(tops[number], number); !added) {
      const auto owner = static_cast<std::size_t>(tops[number].owner);
      const std::string& cause = added.error().message;
      return Error{fmt::format("{}{} {}", cause, cause.ends_with('?') ? "" : ".",
                               base::without_suffix(terms<Owner>()[owner].meaning, "."))};
    }
  }
  return {};
}

// One file for all the layers: a checksum of the rest, the built-in layer's id, and then each
// layer's entry and image. The images are used where they lie.
std::string cache_of(const Stack& stack) {
  codec::Encoder encoder;
  encoder.text(stack.layers.front().id());
  for (std::size_t i = 0; i < stack.entries.size(); ++i) {
    encoder.number(stack.entries[i].top);
    encoder.text(stack.entries[i].file);
    encoder.text(stack.entries[i].sum);
    encoder.text(stack.layers[i + 1].image());
  }
  return base::checksum(encoder.bytes) + encoder.bytes;
}

// A part at a time, as each fresh page of memory costs more than hashing it.
Result<std::string> digest_of_file(const std::string& path) {
  constexpr std::size_t part_size = 16384;
  const auto file = base::File::open_to_read(path);
  HARNESS_TRY(file);
  const std::uint64_t size = std::min<std::uint64_t>(file->size(), max_policy_size + 1);
  std::uint64_t done = 0;
  return base::digest_of_parts([&] {
    const std::uint64_t length = std::min<std::uint64_t>(part_size, size - done);
    return file->read(std::exchange(done, done + length), length);
  });
}

std::optional<Stack> read_cache(const std::string& path) {
  constexpr std::size_t sum_length = 16;
  const auto mapped = base::map_file(path);
  if (!mapped || mapped->bytes.size() <= sum_length) {
    return std::nullopt;
  }
  codec::Decoder decoder{mapped->bytes.substr(sum_length)};
  Stack stack;
  if (!mapped->bytes.starts_with(base::checksum(decoder.bytes)) ||
      decoder.next_text() != stack.layers.front().id()) {
    return std::nullopt;
  }
  while (!decoder.bytes.empty()) {
    const auto& entry = stack.entries.emplace_back(
        Stack::Entry{static_cast<std::uint32_t>(decoder.number(0)),
                     std::string(decoder.next_text()), std::string(decoder.next_text())});
    if (digest_of_file(entry.file).value_or("") != entry.sum) {
      return std::nullopt;
    }
    stack.layers.emplace_back(decoder.next_text(), mapped->owner);
  }
  return stack;
}

// Empty for none. One inside the project could have come with it.
std::string cache_path(const std::vector<Top>& tops, const workspace::Project& project) {
  if (project.cache_folder.empty() || base::is_within(project.cache_folder, project.root)) {
    return {};
  }
  std::string names = project.home;
  for (const Top& top : tops) {
    names.append(name_of(top.owner)).append(top.file);
  }
  return fmt::format("{}/policy-{}", project.cache_folder, base::checksum(names));
}

Policy policy_of(Stack stack, const std::vector<Top>& tops) {
  for (std::size_t i = 0; i < stack.entries.size(); ++i) {
    Layer::Standing& standing = stack.layers[i + 1].standing;
    standing = tops.at(stack.entries[i].top).standing;
    standing.only_adds =
        standing.only_adds && (i == 0 || stack.entries[i - 1].top != stack.entries[i].top);
  }
  return Policy(std::move(stack.layers));
}

}  // namespace

std::optional<Breakage> find_breakage(const workspace::Project& project) {
  const std::vector<Top> tops = tops_of(project, {});
  Stack stack;
  if (compile_all(tops, project.home, stack)) {
    return std::nullopt;
  }
  std::string file = stack.broken_file;
  return Breakage{std::move(file), policy_of(std::move(stack), tops)};
}

Result<Policy> load_policy(const workspace::Project& project, const LoadOptions& options) {
  const std::vector<Top> tops = tops_of(project, options);
  const bool is_cached = options.use_cache && !options.nearest_text && !tops.empty();
  const std::string cache = is_cached ? cache_path(tops, project) : "";
  std::optional<Stack> stack = cache.empty() ? std::nullopt : read_cache(cache);
  if (!stack) {
    HARNESS_TRY(compile_all(tops, project.home, stack.emplace(), options.strays));
    if (!cache.empty()) {
      (void)base::write_file(cache, cache_of(*stack), base::Access::owner_only);
    }
  }
  Policy policy = policy_of(*std::move(stack), tops);
  if (!options.only_packs.empty()) {
    HARNESS_TRY(policy.use_only(options.only_packs));
  }
  return policy;
}

Result<Policy> policy_from_text(const std::string& text, const std::string& file) {
  const std::vector<Layer> below = {builtin_layer()};
  const auto decoded = base::decode_text(text).with_context(file + ": ");
  HARNESS_TRY(decoded);
  const auto layer = compile({file, *decoded}, Owner::project, below);
  HARNESS_TRY(layer);
  return Policy({below.front(), *layer});
}

}  // namespace harness::policy
