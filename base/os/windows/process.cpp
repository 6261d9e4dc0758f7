#include "base/os/process.hpp"

#include <array>
#include <future>
#include <mutex>

#include "base/os/detach.hpp"
#include "base/os/system.hpp"
#include "base/os/windows/native.hpp"
#include "base/path.hpp"

namespace harness::base {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { ::CloseHandle(handle); })>;
using Streams = std::array<HANDLE, 3>;

// Never in the current folder, where Windows would look first and a project could put a git.exe.
std::optional<std::string> find_on_path(const std::string& name) {
  const std::string file = name.ends_with(".exe") ? name : name + ".exe";
  if (contains_any(name, "/\\")) {
    const std::string path = resolve_path(current_folder().value_or("/"), file);
    return exists(path) ? std::optional(path) : std::nullopt;
  }
  for (const std::string& folder : split_words(variable("PATH").value_or(""), ":")) {
    if (folder.starts_with('/') && exists(child_path(folder, file))) {
      return child_path(folder, file);
    }
  }
  return std::nullopt;
}

Result<std::string> find_program(const std::string& name) {
  const bool is_shell = is_one_of(name, {"sh", "/bin/sh"});
  auto found = find_on_path(is_shell ? "sh" : name);
  if (const auto git = is_shell && !found ? find_on_path("git") : std::nullopt) {
    found = find_on_path(resolve_path(*git, "../../bin/sh"));
  }
  if (!found) {
    return Error{is_shell ? "cannot run sh: Git Bash was not found"
                          : fmt::format("cannot run {}: no such .exe was found", name)};
  }
  return *found;
}

// As the C library of the program will take it apart again.
std::string quoted_for_windows(std::string_view word) {
  std::string quoted = "\"";
  std::size_t slashes = 0;
  for (const char c : word) {
    quoted.append(c == '"' ? slashes + 1 : 0, '\\').push_back(c);
    slashes = c == '\\' ? slashes + 1 : 0;
  }
  return quoted.append(slashes, '\\') + '"';
}

std::wstring block_of(const Strings& variables) {
  std::string block;
  for (const std::string& entry : variables) {
    const std::string_view value = after(entry, "=");
    const bool is_ours = entry.starts_with("PATH=/");
    Strings parts = is_ours ? split_words(value, ":") : Strings{std::string(value)};
    std::ranges::transform(parts, parts.begin(), to_windows_path);
    block += fmt::format("{}={}", entry.substr(0, entry.find('=')), join(parts, ";")) + '\0';
  }
  return windows::wide(block + '\0');
}

// It is suspended, and inherits only `streams`, if any.
Result<PROCESS_INFORMATION> create(const Process& process, const Streams* streams, DWORD flags,
                                   const std::string& folder = {}) {
  const auto program = find_program(process.arguments.front());
  HARNESS_TRY(program);
  const std::string path = replace_all(to_windows_path(*program), "/", "\\");
  std::string line = quoted_for_windows(path);
  for (const std::string& word : std::span(process.arguments).subspan(1)) {
    line += " " + quoted_for_windows(to_windows_path(word));
  }
  STARTUPINFOEXW startup{{.cb = sizeof startup}, nullptr};
  std::array<std::uint64_t, 32> attributes{};
  SIZE_T size = sizeof attributes;
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  ::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  std::vector<HANDLE> inherited;
  if (streams != nullptr) {
    for (HANDLE stream : *streams) {
      if (::SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0) {
        append_once(inherited, stream);
      }
    }
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = (*streams)[0];
    startup.StartupInfo.hStdOutput = (*streams)[1];
    startup.StartupInfo.hStdError = (*streams)[2];
    ::UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                inherited.data(), inherited.size() * sizeof(HANDLE), nullptr,
                                nullptr);
  }
  std::wstring block = block_of(process.environment ? *process.environment : environment());
  const std::wstring start = windows::wide(to_windows_path(folder));
  PROCESS_INFORMATION child{};
  const bool is_created = ::CreateProcessW(windows::wide(path).c_str(), windows::wide(line).data(),
                                           nullptr, nullptr, inherited.empty() ? FALSE : TRUE,
                                           flags | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT |
                                               EXTENDED_STARTUPINFO_PRESENT,
                                           block.data(), folder.empty() ? nullptr : start.c_str(),
                                           &startup.StartupInfo, &child) != 0;
  const auto created = windows::outcome(is_created, "run", process.arguments.front());
  ::DeleteProcThreadAttributeList(startup.lpAttributeList);
  HARNESS_TRY(created);
  return child;
}

// All that runs in it ends when it is closed.
Handle job_for(HANDLE process) {
  Handle job(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  ::AssignProcessToJobObject(job.get(), process);
  return job;
}

// The pipes that Windows makes cannot be waited on together, so each has a thread.
class Exchange {
 public:
  Result<> open(std::size_t number) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    HARNESS_TRY(windows::outcome(::CreatePipe(&reading, &writing, nullptr, 65536) != 0, "create",
                                 "a pipe"));
    ours_.at(number).reset(number == 0 ? writing : reading);
    theirs_.at(number).reset(number == 0 ? reading : writing);
    streams.at(number) = theirs_.at(number).get();
    return {};
  }

  void start(const Process& process, const OutputHandler& on_output) {
    theirs_ = {};
    if (process.input) {
      running_.push_back(std::async(std::launch::async, [&] {
        DWORD written = 0;
        ::WriteFile(ours_[0].get(), process.input->data(),
                    static_cast<DWORD>(process.input->size()), &written, nullptr);
        ours_[0].reset();
      }));
    }
    for (const Channel channel : {Channel::out, Channel::err}) {
      if (on_output) {
        running_.push_back(
            std::async(std::launch::async, [&, channel] { drain(channel, on_output); }));
      }
    }
  }

  void finish() {
    for (auto& one : running_) {
      one.get();
    }
  }

  Streams streams = {::GetStdHandle(STD_INPUT_HANDLE), ::GetStdHandle(STD_OUTPUT_HANDLE),
                     ::GetStdHandle(STD_ERROR_HANDLE)};

 private:
  void drain(Channel channel, const OutputHandler& on_output) {
    std::array<char, 16384> buffer{};
    DWORD count = 0;
    while (::ReadFile(ours_.at(channel == Channel::out ? 1 : 2).get(), buffer.data(), buffer.size(),
                      &count, nullptr) != 0) {
      const std::lock_guard one_at_a_time(handling_);
      on_output(channel, {buffer.data(), count});
    }
  }

  std::array<Handle, 3> ours_;
  std::array<Handle, 3> theirs_;
  std::mutex handling_;
  std::vector<std::future<void>> running_;
};

}  // namespace

bool has_sh() { return static_cast<bool>(find_program("sh")); }

Result<int> run_and_stream(const Process& process, const OutputHandler& on_output) {
  Exchange exchange;
  if (process.input) {
    HARNESS_TRY(exchange.open(0));
  }
  if (on_output) {
    HARNESS_TRY(exchange.open(1));
    HARNESS_TRY(exchange.open(2));
  }
  const auto created = create(process, &exchange.streams, on_output ? CREATE_NO_WINDOW : 0);
  HARNESS_TRY(created);
  const Handle child(created->hProcess);
  Handle job = process.timeout ? job_for(child.get()) : nullptr;
  ::ResumeThread(Handle(created->hThread).get());
  exchange.start(process, on_output);

  const DWORD patience = process.timeout ? static_cast<DWORD>(process.timeout->count()) : INFINITE;
  const bool has_ended = ::WaitForSingleObject(child.get(), patience) == WAIT_OBJECT_0;
  DWORD status = 0;
  ::GetExitCodeProcess(child.get(), &status);
  ::TerminateProcess(child.get(), 1);
  job.reset();
  exchange.finish();
  if (!has_ended) {
    return Error{fmt::format("{} did not finish in time", process.arguments.front())};
  }
  return static_cast<int>(status);
}

Result<> start_detached(Strings arguments, const std::string& folder) {
  const Process process{std::move(arguments)};
  constexpr DWORD alone = CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP;
  // A host's job may not let us leave it.
  auto created = create(process, nullptr, alone | CREATE_BREAKAWAY_FROM_JOB, folder);
  if (!created) {
    created = create(process, nullptr, alone, folder);
  }
  HARNESS_TRY(created);
  const Handle child(created->hProcess);
  ::ResumeThread(Handle(created->hThread).get());
  return {};
}

}  // namespace harness::base
