#include "workspace/facts.hpp"

#include "base/path.hpp"

namespace harness::workspace {

std::string follow_links(std::string_view path, const LinkReader& link_target) {
  constexpr int max_links = 40;
  constexpr std::size_t max_path = 4096;
  std::string current(path);
  std::size_t end = 0;
  for (int links = 0; end != std::string::npos && links < max_links && current.size() < max_path;) {
    end = current.find('/', end + 1);
    const std::string prefix = current.substr(0, end);
    if (const auto target = link_target(prefix)) {
      current =
          base::resolve_path(base::parent_path(prefix), *target + current.substr(prefix.size()));
      end = 0;
      ++links;
    }
  }
  return current;
}

std::string follow_links(std::string_view path, Facts& facts) {
  return facts.as_stored(
      follow_links(path, [&](const std::string& prefix) { return facts.link_target(prefix); }));
}

}  // namespace harness::workspace
