#include "base/os/crash_handler.hpp"

#include <atomic>
#include <csignal>
#include <exception>

#include "base/os/windows/native.hpp"

namespace harness::base {
namespace {

std::atomic<const char*> last_prefix;
std::atomic<int> last_status;

[[noreturn]] void die(std::string_view cause) {
  constexpr int standard_error = 2;
  write_all(standard_error, last_prefix.load());
  write_all(standard_error, cause);
  ::TerminateProcess(::GetCurrentProcess(), static_cast<UINT>(last_status));
  std::_Exit(last_status);
}

LONG WINAPI on_fault(EXCEPTION_POINTERS* /*fault*/) { die("it crashed with a fatal signal.\n"); }

BOOL WINAPI on_console_event(DWORD /*event*/) { die("it was stopped by a signal.\n"); }

void CALLBACK on_deadline(void* /*unused*/, BOOLEAN /*fired*/) { die("it passed its deadline.\n"); }

}  // namespace

void set_crash_reply(const char* prefix, int status) {
  last_prefix = prefix;
  last_status = status;
}

// A child's job ends when our handle to it closes, however we end.
void kill_on_crash(int /*group*/) {}

void install_crash_handler(const char* prefix, int status, std::chrono::seconds deadline) {
  set_crash_reply(prefix, status);
  std::set_terminate([] { die("it met an unexpected error.\n"); });
  (void)std::signal(SIGABRT, [](int /*number*/) { on_fault(nullptr); });
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  ::SetUnhandledExceptionFilter(on_fault);
  ::SetConsoleCtrlHandler(on_console_event, TRUE);
  ULONG room_after_overflow = 65536;
  ::SetThreadStackGuarantee(&room_after_overflow);
  HANDLE timer = nullptr;
  ::CreateTimerQueueTimer(&timer, nullptr, on_deadline, nullptr,
                          static_cast<DWORD>(deadline.count() * 1000), 0, WT_EXECUTEONLYONCE);
}

}  // namespace harness::base
