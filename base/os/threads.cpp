#include <pthread.h>

#include <future>

#include "base/os/parallel.hpp"

namespace harness::base {
namespace {

// As the main thread has. The deepest nesting that we read takes about 1 MiB, and the threads of
// macOS and musl get less than that unless they ask.
constexpr std::size_t thread_stack_size = std::size_t{8} << 20U;

using Task = std::packaged_task<void()>;

void* run_task(void* task) {
  (*static_cast<Task*>(task))();
  return nullptr;
}

}  // namespace

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<Task> tasks;
  std::vector<std::future<void>> results;
  for (std::size_t i = 0; i < count; ++i) {
    results.push_back(tasks.emplace_back([&work, i] { work(i); }).get_future());
  }
  std::vector<pthread_t> threads;
  threads.reserve(count);
  pthread_attr_t attributes{};
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, thread_stack_size);
  for (Task& task : tasks) {
    // The last is done here, and so is one for which no thread can be had.
    pthread_t thread{};
    if (&task != &tasks.back() && ::pthread_create(&thread, &attributes, run_task, &task) == 0) {
      threads.push_back(thread);
    } else {
      task();
    }
  }
  ::pthread_attr_destroy(&attributes);
  for (pthread_t thread : threads) {
    ::pthread_join(thread, nullptr);
  }
  for (auto& result : results) {
    result.get();
  }
}

}  // namespace harness::base
