#include "ports/replies.hpp"

#include "base/os/system.hpp"
#include "ports/fields.hpp"

namespace harness::ports {
namespace {

using guards::Verdict;

void fill_in(Json& form, const Json& blanks) {
  if (form.text().starts_with('$')) {
    form = blanks[form.text().substr(1)];
    return;
  }
  for (Json::Member& member : form.members()) {
    fill_in(member.value, blanks);
  }
  std::erase_if(form.members(), [](const Json::Member& it) { return it.value.is_null(); });
}

std::string filled(std::string_view form, const Json& blanks) {
  if (form.empty()) {
    return {};
  }
  Json reply = base::parse_json(form).value_or({});
  fill_in(reply, blanks);
  return reply.dump() + "\n";
}

Json blanks_for(std::string_view event, std::string_view text) {
  return Json::object({{"event", event}, {"text", base::text_or_null(base::trim(text))}});
}

std::string blocking_words(const guards::Decision& decision) {
  std::string words = decision.message();
  if (decision.verdict != Verdict::ask) {
    return words;
  }
  words += "A person must approve this call, and this host cannot ask.\n";
  if (!decision.id.empty() && !decision.refuses_pass()) {
    words += fmt::format("They can pass it once from their own terminal: harness allow {}\n",
                         decision.id);
  }
  return words;
}

Reply block(const HostSpec& spec, const Event& event, std::string words) {
  Reply reply = refusal(std::move(words));
  if (event.kind == EventKind::before_call) {
    reply.out = denial_for(spec, reply.err);
  }
  const std::string_view on_windows = spec.replies.deny_on_windows;
  const bool is_for_powershell =
      base::on_windows && !on_windows.empty() && event.kind == EventKind::before_call;
  if (is_for_powershell) {
    reply.out = filled(on_windows, blanks_for("", reply.err));
  }
  if (spec.replies.denies_with_success || is_for_powershell) {
    reply.status = 0;
    reply.must_arrive = true;
  }
  return reply;
}

Reply at_other_event(std::string_view form, const Event& event, std::string words) {
  if (form.empty()) {
    return refusal(std::move(words));
  }
  return {.out = filled(form, blanks_for(event.name, words)), .must_arrive = true};
}

// Some hosts replace an output only as a block, so the text also has to say how the call ended.
Reply with_output(const ReplyForms& forms, const Event& event, const Json& output, Json blanks) {
  const std::string_view form = forms.replace.empty() ? forms.note : forms.replace;
  if (base::contains(form, "$value")) {
    blanks.set("value", output);
  } else {
    const bool failed =
        event.call->trigger == policy::Trigger::failure || output["isError"].is_true();
    const std::string text = as_text(output);
    const std::string report =
        fmt::format("The call ran{}. Its output, with secrets redacted:\n{}\n{}",
                    failed ? " and failed" : "", text, blanks["text"].text());
    blanks.set("output", text);
    blanks.set("report", base::trim(report));
  }
  return {.out = filled(form, blanks), .must_arrive = !forms.replace.empty()};
}

// Whether `given` has all the fixed parts of the form. Its `$text` goes into `text`.
bool has_form(const Json& given, const Json& form, std::string& text) {
  if (form.text() == "$text") {
    text = given.text();
    return given.is_string();
  }
  if (!form.is_object()) {
    return form.text().starts_with('$') || form == given;
  }
  return std::ranges::all_of(form.members(), [&](const Json::Member& member) {
    return has_form(given[member.key], member.value, text);
  });
}

}  // namespace

std::string denial_for(const HostSpec& spec, std::string_view words) {
  return filled(spec.replies.deny, blanks_for("", words));
}

Reply reply_in(const HostSpec& spec, const Event& event, const Response& response) {
  const ReplyForms& forms = spec.replies;
  const guards::Decision& decision = response.decision;
  const bool can_ask = event.can_ask && base::has(spec.asks_at, event.name);
  if (decision.verdict == Verdict::ask && can_ask) {
    return {.out = filled(forms.ask, blanks_for(event.name, decision.message())),
            .must_arrive = true};
  }
  if (decision.verdict == Verdict::approve) {
    return {.out = filled(forms.approve, blanks_for(event.name, ""))};
  }
  if (stops(decision.verdict) && event.kind == EventKind::turn_end) {
    return at_other_event(forms.send_back, event, decision.message());
  }
  if (stops(decision.verdict) && event.kind == EventKind::prompt) {
    return at_other_event(forms.refuse_prompt, event, decision.message());
  }
  if (stops(decision.verdict)) {
    return block(spec, event, blocking_words(decision));
  }

  const bool is_before = event.kind == EventKind::before_call;
  const bool needs_answer = is_before && !forms.pass.empty();
  const std::string text = decision.message() + response.warning;
  std::string for_person = response.warning;
  base::append_part(for_person, response.notice.empty() ? "" : "\n", response.notice);
  if (text.empty() && !response.output && !for_person.empty()) {
    return {.out = filled(forms.notice, Json::object({{"warning", for_person}}))};
  }
  if (text.empty() && !response.output) {
    return {.out = needs_answer ? filled(forms.pass, {}) : "", .must_arrive = needs_answer};
  }
  Json blanks = blanks_for(event.name, text);
  blanks.set("warning", base::text_or_null(for_person));
  if (response.output) {
    return with_output(forms, event, *response.output, std::move(blanks));
  }
  const std::string_view form = is_before && !forms.advice.empty() ? forms.advice : forms.note;
  return {.out = filled(form, blanks), .must_arrive = needs_answer};
}

Answer read_reply(const HostSpec& spec, const base::Finished& reply) {
  const ReplyForms& forms = spec.replies;
  const std::string complaint(base::trim(reply.err));
  if (reply.status == blocking_status && !complaint.empty() && !forms.denies_with_success) {
    return {Answer::Kind::stopped, complaint};
  }
  if (reply.status != 0) {
    return {Answer::Kind::failed, fmt::format("exit {} {}", reply.status, complaint)};
  }
  const Json output = base::parse_json(reply.out).value_or({});
  std::string text;
  const auto is = [&](std::string_view form) {
    return !form.empty() && has_form(output, base::parse_json(form).value_or({}), text);
  };
  if (is(forms.deny) || is(forms.deny_on_windows)) {
    return {Answer::Kind::stopped, base::or_else(complaint, text)};
  }
  if (!spec.asks_at.empty() && is(forms.ask)) {
    return {Answer::Kind::asked, text};
  }
  return {forms.pass.empty() || is(forms.pass) ? Answer::Kind::passed : Answer::Kind::failed};
}

}  // namespace harness::ports
