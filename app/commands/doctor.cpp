#include "ports/setup/doctor.hpp"

#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "guards/checkpoints/report.hpp"
#include "ports/host_adapter.hpp"
#include "ports/setup/install.hpp"

namespace harness::app {
namespace {

using ports::DoctorReport;
using ports::HostReport;
using ports::LiveCheck;

struct DoctorOptions {
  bool json = false;
};

Json to_json(const ports::Problems& problems) {
  Json list = Json::array();
  for (const auto& [id, file, message, fix] : problems) {
    list.push(Json::object({{"id", id}, {"file", file}, {"message", message}, {"fix", fix}}));
  }
  return list;
}

Json to_json(const ports::Answer& answer) {
  return Json::object({{"outcome", name_of(answer.kind)}, {"microseconds", answer.time.count()}});
}

Json to_json(const DoctorReport& report) {
  Json hosts = Json::array();
  for (const HostReport& host : report.hosts) {
    Json checks = Json::array();
    for (const LiveCheck& check : host.checks) {
      checks.push(Json::object({{"file", check.handler.file},
                                {"folder", check.folder},
                                {"must_pass", to_json(check.ordinary)},
                                {"must_stop", to_json(check.guarded)}}));
    }
    hosts.push(Json::object(
        {{"host", host.host->name()}, {"checks", checks}, {"findings", to_json(host.problems)}}));
  }
  return Json::object(
      {{"ok", report.is_clean()}, {"hosts", hosts}, {"findings", to_json(report.problems)}});
}

Json to_json(const guards::StoreReport& store) {
  return Json::object({{"folder", store.folder},
                       {"bytes", store.bytes},
                       {"max_bytes", store.max_bytes},
                       {"keep_days", store.keep_days},
                       {"not_covered", store.not_covered}});
}

void print_store(const guards::StoreReport& store, const CommandContext& context) {
  const std::uint64_t tenths = store.bytes * 10 / base::mebibyte;
  print("checkpoints: {}.{} of {} MiB, kept for {}, in {}", tenths / 10, tenths % 10,
        store.max_bytes / base::mebibyte,
        base::counted(static_cast<std::size_t>(store.keep_days), "day"),
        context.shown(store.folder));
  for (const auto& phrase : store.not_covered) {
    print("  Not covered: {}", phrase);
  }
}

std::string cell_of(const ports::Answer& answer) {
  const auto tenths = answer.time.count() / 100;
  return fmt::format("{} {}.{} ms", name_of(answer.kind), tenths / 10, tenths % 10);
}

void print_live_checks(const DoctorReport& report, const CommandContext& context) {
  std::vector<Strings> rows = {{"HOST", "REGISTERED IN", "FROM", "MUST PASS", "MUST STOP"}};
  for (const HostReport& host : report.hosts) {
    for (const LiveCheck& check : host.checks) {
      rows.push_back({std::string(host.host->name()), context.shown(check.handler.file),
                      check.folder == context.cwd ? "." : context.shown(check.folder),
                      cell_of(check.ordinary), cell_of(check.guarded)});
    }
  }
  if (rows.size() > 1) {
    print_table(rows);
    print("");
  }
}

void print_problems(const ports::Problems& problems, const CommandContext& context) {
  // One step often mends the same fault in each of a file's entries.
  const auto kind_of = [](const ports::Problem& it) { return std::tie(it.id, it.file, it.fix); };
  for (const ports::Problem& problem : problems) {
    const auto* first = &*std::ranges::find(problems, kind_of(problem), kind_of);
    const auto alike = std::ranges::count(problems, kind_of(problem), kind_of);
    if (alike > 2 && first != &problem) {
      continue;
    }
    std::string what = context.shown(problem.file);
    base::append_part(what, ": ", base::printable(problem.message));
    if (alike > 2) {
      what += fmt::format(" (and {} more like it)", alike - 1);
    }
    print("  {}: {}\n    Fix: {}", problem.id, what, base::printable(problem.fix));
  }
}

std::string state_of(const HostReport& host) {
  if (!host.problems.empty()) {
    return base::counted(host.problems.size(), "finding");
  }
  return host.checks.empty() ? "not tried" : "live";
}

Result<int> doctor(const DoctorOptions& options) {
  CommandContext context;
  const DoctorReport report = ports::examine_hosts(context.cwd, context.project, context.facts);
  const policy::Policy policy = context.policy().value_or(policy::builtin_policy());
  effects::CallContext call(context.project, policy, context.facts);
  const guards::StoreReport store = guards::report_on_store(call);
  // Someone who tries the guards alone may want that.
  ports::Problems warnings = ports::ignored_files(context.project, context.facts);
  base::append(warnings, report.warnings);
  if (options.json) {
    Json all = to_json(report);
    all.set("warnings", to_json(warnings));
    all.set("checkpoints", to_json(store));
    print_json(all);
    return status_for(report.is_clean());
  }
  print_live_checks(report, context);
  print_problems(report.problems, context);
  if (!warnings.empty()) {
    print("{}:", base::counted(warnings.size(), "warning"));
    print_problems(warnings, context);
  }
  for (const HostReport& host : report.hosts) {
    print("{}: {}{}", host.host->name(), state_of(host),
          report.observes ? ", but only observing: it stops nothing" : "");
    print_problems(host.problems, context);
    if (!host.note.empty()) {
      print("  Note: {}", host.note);
    }
  }
  print_store(store, context);
  return status_for(report.is_clean());
}

}  // namespace

Commands doctor_commands() {
  const auto options = std::make_shared<DoctorOptions>();
  return {{"doctor",
           "Prove that the hook is live in every host that it is registered in",
           {json_flag(&options->json)},
           run_with(options, doctor)}};
}

}  // namespace harness::app
