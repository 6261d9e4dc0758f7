#include "base/os/parallel.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

namespace harness::base {

std::vector<Share> divide(const std::vector<std::uint64_t>& bytes) {
  constexpr std::uint64_t least_share = std::uint64_t{1} << 20U;
  const std::uint64_t total = std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0});
  const unsigned most = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
  const std::uint64_t count = std::clamp<std::uint64_t>(total / least_share, 1, most);
  std::vector<Share> shares(1);
  std::uint64_t given = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (shares.size() < count && given >= total / count * shares.size()) {
      shares.push_back({i, i});
    }
    shares.back().end = i + 1;
    given += bytes[i];
  }
  return shares;
}

}  // namespace harness::base
