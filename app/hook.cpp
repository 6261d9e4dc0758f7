#include "app/hook.hpp"

#include <cstdlib>

#include "app/handlers.hpp"
#include "base/os/crash_handler.hpp"
#include "base/os/system.hpp"
#include "ports/all_hosts.hpp"
#include "ports/fields.hpp"

namespace harness::app {
namespace {

using ports::Reply;

constexpr std::chrono::seconds deadline(20);  // under the host's 30
constexpr const char* blocking_words = "Blocked by harness.cannot-judge: harness gave up, as ";
constexpr const char* passing_words = "harness gave up, as ";

struct HookOptions {
  Strings packs;
  const ports::HostAdapter* host = nullptr;
  std::string event;
  std::optional<Error> mistake;  // told only once it is known whether this event can be blocked
};

// `PACK...`, and `--host` and `--event` as `--name value` or `--name=value`.
HookOptions read_options(const Strings& words) {
  HookOptions options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with('-')) {
      options.packs.push_back(word);
      continue;
    }
    const std::string name = word.substr(0, word.find('='));
    std::string value(base::after(word, "="));
    if (name == word) {
      value = base::at_or(words, ++i);
    }
    if (name == "--event" && !value.empty()) {
      options.event = value;
    } else if (name == "--host" && ports::host_named(value) != nullptr) {
      options.host = ports::host_named(value);
    } else {
      options.mistake = Error{fmt::format("`harness hook` does not take `{}`",
                                          base::trim(fmt::format("{} {}", name, value)))};
    }
  }
  return options;
}

// Nothing is torn down: the system does that sooner.
[[noreturn]] void finish(Reply reply) {
  if (!base::write_stdout(reply.out) && reply.must_arrive) {
    reply = ports::refusal(fmt::format("{}it could not write its answer.\n", blocking_words));
  }
  base::write_stderr(reply.err);
  std::_Exit(reply.status);
}

class Hook {
 public:
  explicit Hook(HookOptions options) : options_(std::move(options)), host_(options_.host) {
    set_event(options_.event);
  }

  [[noreturn]] void run() {
    Json payload =
        require(ports::parse_payload(require(base::read_stdin(ports::max_payload_size))));
    if (host_ == nullptr) {
      host_ = &ports::host_of(payload);
    }
    const ports::HostAdapter& host = *host_;
    if (options_.event.empty()) {
      set_event(ports::field(payload, host.spec().payload.event).text());
    }
    if (options_.mistake) {
      fail(options_.mistake->message);
    }
    auto decoded = host.decode(std::move(payload), {event_, options_.host != nullptr});
    // Under an event that no host is known to have, the payload tells that a call is at stake.
    if (!can_block_ && !ports::is_known_event(event_) &&
        (!decoded || decoded->kind == ports::EventKind::before_call)) {
      set_event("");
    }
    ports::Event event = require(std::move(decoded));
    HookContext context{host, event, options_.packs};
    finish(host.encode(event, require(handle(context))));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    if (can_block_) {
      const ports::HostAdapter& host = host_ != nullptr ? *host_ : ports::default_host();
      finish(host.encode({ports::EventKind::before_call}, {guards::cannot_judge(cause)}));
    }
    finish({.err = fmt::format("harness: {}\n", base::printable(cause))});
  }

 private:
  void set_event(const std::string& event) {
    event_ = event;
    can_block_ = ports::may_come_before_call(event);
    if (can_block_) {
      base::set_crash_reply(blocking_words, ports::blocking_status);
    } else {
      base::set_crash_reply(passing_words, 0);
    }
  }

  template <typename T>
  T require(Result<T> result) const {
    if (!result) {
      fail(result.error().message);
    }
    return *std::move(result);
  }

  HookOptions options_;
  const ports::HostAdapter* host_;  // null until the payload tells
  std::string event_;
  bool can_block_ = true;
};

}  // namespace

bool is_started_by_host() {
  return !base::stdin_is_terminal() &&
         std::ranges::any_of(ports::host_specs(), [](const auto& spec) {
           return base::variable(std::string(spec.entries.project_variable).c_str()).has_value();
         });
}

void run_hook(const Strings& arguments) {
  base::install_crash_handler(blocking_words, ports::blocking_status, deadline);
  Hook hook(read_options(arguments));
  try {
    hook.run();
  } catch (const std::bad_alloc&) {
    hook.fail("harness ran out of memory");
  } catch (const std::exception& error) {
    hook.fail(fmt::format("harness met an unexpected error: {}", error.what()));
  }
}

}  // namespace harness::app
