#include "ports/claude_code/transcript_rows.hpp"

#include "base/os/file.hpp"

namespace harness::ports {
namespace {

using base::is_one_of;

constexpr const char* any_seat = "general-purpose";

bool is_bookkeeping(std::string_view type) {
  return type.starts_with("api-request") || type.starts_with("file-history") ||
         is_one_of(type, {"summary", "queue-operation", "last-prompt", "call-started", "tools-used",
                          "atis-latch", "cost-state", "custom-title", "ai-title", "tag", "mode",
                          "permission-mode", "agent-name", "worktree-state", "pr-link"});
}

// The host puts these in the user's place.
bool is_injected(JsonView row, JsonView content) {
  const auto blocks = content.items();
  const auto start = blocks.empty() ? content.word() : blocks.front()["text"].word();
  const auto starts_it = [&](std::string_view prefix) { return start.starts_with(prefix); };
  return row["isMeta"].is_true() || row["isCompactSummary"].is_true() ||
         std::ranges::any_of(std::array{"<task-notification>", "<agent-message", "<local-command-",
                                        "<bash-", "[Request interrupted"},
                             starts_it);
}

// A nested row may also be the message itself.
JsonView message_in(JsonView row) { return row["message"].is_object() ? row["message"] : row; }

// A subagent's call or result is known by the call's id, as its nested copy may have another uuid.
std::optional<std::uint64_t> key_of_subagents_row(JsonView row) {
  for (const JsonView block : message_in(row)["content"].items()) {
    const auto type = block["type"].word();
    const auto id = block[type == "tool_use" ? "id" : "tool_use_id"].word();
    if (type.starts_with("tool_") && !id.empty()) {
      return key_of(id, key_of(type));
    }
  }
  if (const auto uuid = row["uuid"].word(); !uuid.empty()) {
    return key_of(uuid);
  }
  return std::nullopt;
}

std::uint64_t raise_to(std::uint64_t& counted, JsonView number) {
  const std::uint64_t before = counted;
  counted = std::max(counted, count_of(number));
  return counted - before;
}

void update(std::string& kept, JsonView given) {
  if (given.is_string() && given.word() != kept) {
    kept = given.text();
  }
}

}  // namespace

Json notes_beside(const std::string& transcript) {
  const std::string file = transcript.substr(0, transcript.rfind('.')) + ".meta.json";
  return base::parse_json(base::read_text_file(file, base::mebibyte).value_or("")).value_or({});
}

Row ClaudeRows::read(JsonView row, std::string_view /*line*/, Record& record) {
  const auto type = row["type"].word();
  if (!is_one_of(type, {"user", "assistant", "system", "attachment", "progress"})) {
    return is_bookkeeping(type) ? Row::bookkeeping : Row::unknown;
  }
  const JsonView message = row["message"];
  if ((type == "user" || type == "assistant") && !message.is_object()) {
    return Row::unknown;
  }
  const auto uuid = row["uuid"].word();
  record.key = uuid.empty() ? key_of(path_, record.line) : key_of(uuid);

  read_place(row, record);
  // Some versions copy a subagent's rows into its session's file.
  if (type == "progress" && row["data"]["type"].word() == "agent_progress") {
    const std::string* seat = base::lookup(seats_by_dispatch_, row["parentToolUseID"].word());
    record.seat = seat != nullptr ? *seat : any_seat;
    record.agent = base::or_else(row["data"]["agentId"].word(), "sidechain");
    row = row["data"]["message"];
  }
  if (!record.agent.empty()) {
    record.key = key_of_subagents_row(row).value_or(record.key);
  }
  if (detail_ != Detail::keys) {
    read_content(row, record);
  }
  return Row::record;
}

void ClaudeRows::read_content(JsonView row, Record& record) {
  const auto type = row[row["message"].is_object() ? "type" : "role"].word();
  if (type == "user") {
    read_user(message_in(row), row, record);
  } else if (type == "assistant") {
    read_reply(message_in(row), record);
  } else {
    record.compacts = row["subtype"].word() == "compact_boundary";
  }
}

void ClaudeRows::read_place(JsonView row, Record& record) {
  update(record.session, row["sessionId"]);
  update(record.cwd, row["cwd"]);
  update(record.branch, row["gitBranch"]);
  update(record.copied_from, row["requestSessionId"]);
  update(record.copied_from, row["forkedFrom"]["sessionId"]);
  if (!row["isSidechain"].is_true()) {
    record.agent.clear();
    record.seat = "main";
    return;
  }
  record.agent = row["agentId"].is_string() ? row["agentId"].word() : "sidechain";
  if (agent_seat_.empty()) {
    agent_seat_ = base::or_else(notes_beside(path_)["agentType"].text(), any_seat);
  }
  record.seat = agent_seat_;
}

void ClaudeRows::read_user(JsonView message, JsonView row, Record& record) const {
  const JsonView content = message["content"];
  for (const JsonView block : content.items()) {
    if (block["type"].word() == "tool_result") {
      record.outcomes.push_back({block["tool_use_id"].text(), block["is_error"].is_true(),
                                 detail_ == Detail::everything ? text_of(block["content"]) : ""});
    }
  }
  record.starts_turn =
      record.outcomes.empty() && record.agent.empty() && !is_injected(row, content);
  if (record.starts_turn && has_inputs(detail_)) {
    record.prompt = text_of(content);
  }
}

void ClaudeRows::read_reply(JsonView message, Record& record) {
  for (const JsonView block : message["content"].items()) {
    if (block["type"].word() != "tool_use") {
      continue;
    }
    Call& call = record.calls.emplace_back(Call{block["id"].text(), block["name"].text()});
    if (call.tool == "Task") {  // its older name
      call.tool = "Agent";
    }
    if (call.tool == "Agent") {
      seats_by_dispatch_[call.id] = base::or_else(block["input"]["subagent_type"].word(), any_seat);
    }
    if (has_inputs(detail_) && block["input"].is_object()) {
      call.input = block["input"].copy();
    }
  }
  record.tokens = not_yet_counted(message);
}

Tokens& ClaudeRows::counted_so_far(std::string_view reply_id) {
  const std::uint64_t key = reply_id.empty() ? replies_seen_ + 1 : key_of(reply_id);
  if (auto* seen = base::find_by(replies_, &std::pair<std::uint64_t, Tokens>::first, key)) {
    return seen->second;
  }
  auto& oldest = replies_.at(replies_seen_++ % replies_.size());
  oldest = {key, {}};
  return oldest.second;
}

Tokens ClaudeRows::not_yet_counted(JsonView message) {
  Tokens& counted = counted_so_far(message["id"].word());
  const JsonView usage = message["usage"];
  return {raise_to(counted.input, usage["input_tokens"]),
          raise_to(counted.cache_read, usage["cache_read_input_tokens"]),
          raise_to(counted.cache_write, usage["cache_creation_input_tokens"]),
          raise_to(counted.output, usage["output_tokens"])};
}

}  // namespace harness::ports
