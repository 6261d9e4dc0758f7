#include "base/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "base/os/crash_handler.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"

namespace harness::base {
namespace {

using Clock = std::chrono::steady_clock;

struct Pipe {
  Descriptor ours;
  Descriptor theirs;
};
using Pipes = std::array<Pipe, 3>;  // by the child's descriptor number

Result<> open_pipe(Pipes& pipes, int number) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) {
    return system_error("create", "a pipe");
  }
  // Above the standard three, which may have been closed and so be given to the pipe.
  const auto raise = [](int end) {
    const Descriptor low(end);
    return Descriptor(::fcntl(end, F_DUPFD_CLOEXEC, 3));
  };
  Pipe& pipe = pipes.at(static_cast<std::size_t>(number));
  pipe = {raise(ends[0]), raise(ends[1])};
  if (number == STDIN_FILENO) {
    std::swap(pipe.ours, pipe.theirs);
    ::fcntl(pipe.ours.number(), F_SETFL, O_NONBLOCK);
  }
  return {};
}

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

Result<pid_t> spawn(const Process& process, Pipes& pipes) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (std::size_t i = 0; i < pipes.size(); ++i) {
    if (pipes[i].theirs) {
      posix_spawn_file_actions_adddup2(&actions, pipes[i].theirs.number(), static_cast<int>(i));
    }
  }
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t restored{};
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  sigaddset(&restored, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  constexpr short flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
  posix_spawnattr_setflags(&attributes, process.timeout ? flags | POSIX_SPAWN_SETPGROUP : flags);
  Strings arguments = process.arguments;
  Strings variables = process.environment ? *process.environment : environment();
  const auto argument_list = pointers_to(arguments);
  const auto variable_list = pointers_to(variables);

  // A signal to our group does not reach a group of its own, so signals wait until that is noted.
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &before);
  posix_spawnattr_setsigmask(&attributes, &before);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                     argument_list.data(), variable_list.data());
  if (failure == 0 && process.timeout) {
    kill_on_crash(child);
  }
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);

  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (auto& pipe : pipes) {
    pipe.theirs = Descriptor();
  }
  if (failure != 0) {
    errno = failure;
    return system_error("run", arguments.front());
  }
  return child;
}

void feed(Pipe& pipe, std::string_view& input) {
  const ssize_t count = ::write(pipe.ours.number(), input.data(), input.size());
  input.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (input.empty() || (count < 0 && errno != EAGAIN && errno != EINTR)) {
    pipe.ours = Descriptor();
  }
}

void drain(Pipe& pipe, Channel channel, const OutputHandler& on_output) {
  std::array<char, 16384> buffer{};
  const ssize_t count = ::read(pipe.ours.number(), buffer.data(), buffer.size());
  if (count > 0) {
    on_output(channel, {buffer.data(), static_cast<std::size_t>(count)});
  } else if (count == 0 || errno != EINTR) {
    pipe.ours = Descriptor();
  }
}

// False if the deadline came before the pipes closed.
bool exchange(Pipes& pipes, std::string_view input, const OutputHandler& on_output,
              std::optional<Clock::time_point> deadline) {
  while (pipes[0].ours || pipes[1].ours || pipes[2].ours) {
    std::array<pollfd, 3> waits{{{pipes[0].ours.number(), POLLOUT, 0},
                                 {pipes[1].ours.number(), POLLIN, 0},
                                 {pipes[2].ours.number(), POLLIN, 0}}};
    if (deadline && Clock::now() > *deadline) {
      return false;
    }
    ::poll(waits.data(), waits.size(), deadline ? 50 : -1);
    if (waits[0].revents != 0) {
      feed(pipes[0], input);
    }
    if (waits[1].revents != 0) {
      drain(pipes[1], Channel::out, on_output);
    }
    if (waits[2].revents != 0) {
      drain(pipes[2], Channel::err, on_output);
    }
  }
  return true;
}

std::optional<int> wait_for(pid_t child, std::optional<Clock::time_point> deadline) {
  int status = 0;
  for (std::chrono::microseconds pause(10);; pause += pause / 4) {
    const pid_t ended = ::waitpid(child, &status, deadline ? WNOHANG : 0);
    if (ended == child) {
      return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    if ((ended < 0 && errno != EINTR) || (deadline && Clock::now() > *deadline)) {
      return std::nullopt;
    }
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace

bool has_sh() { return true; }

Result<int> run_and_stream(const Process& process, const OutputHandler& on_output) {
  // An inherited SIG_IGN would reap the child, and its status would be lost.
  (void)std::signal(SIGCHLD, SIG_DFL);
  Pipes pipes;
  if (process.input) {
    (void)std::signal(SIGPIPE, SIG_IGN);
    HARNESS_TRY(open_pipe(pipes, STDIN_FILENO));
  }
  if (on_output) {
    HARNESS_TRY(open_pipe(pipes, STDOUT_FILENO));
    HARNESS_TRY(open_pipe(pipes, STDERR_FILENO));
  }
  const auto child = spawn(process, pipes);
  HARNESS_TRY(child);
  std::optional<Clock::time_point> deadline;
  if (process.timeout) {
    deadline = Clock::now() + *process.timeout;
  }
  std::optional<int> status;
  if (exchange(pipes, process.input.value_or(""), on_output, deadline)) {
    status = wait_for(*child, deadline);
  }
  kill_on_crash(0);
  if (status) {
    return *status;
  }
  ::kill(-*child, SIGKILL);
  wait_for(*child, std::nullopt);
  return Error{fmt::format("{} did not finish in time", process.arguments.front())};
}

}  // namespace harness::base
