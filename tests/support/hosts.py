"""Each host's own tools, payloads and replies, as the real clients show them.

This is written from the captured payloads and not from ports/hosts/, which it is there to check.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from support.fixture import Reply

Fields = dict[str, Any]

FILE = {"file_path": "path"}
CAMEL = {"file_path": "filePath", "old_string": "oldString", "new_string": "newString",
         "replace_all": "replaceAll"}
STR = {"old_string": "old_str", "new_string": "new_str"}

# For each of Claude Code's tools that the host has a like of: its name, and its keys that differ.
TOOLS: dict[str, dict[str, tuple[str, dict[str, str]]]] = {
    "codex": {"Bash": ("Bash", {}), "apply_patch": ("apply_patch", {})},
    "cursor": {"Bash": ("Shell", {}), "Read": ("Read", {}), "Write": ("Write", {}),
               "Edit": ("StrReplace", FILE), "Grep": ("Grep", {"path": "file_path"}),
               "Agent": ("Task", {})},
    "gemini": {"Bash": ("run_shell_command", {}), "Read": ("read_file", {}),
               "Write": ("write_file", {}), "Edit": ("replace", {"replace_all": "allow_multiple"}),
               "Grep": ("grep_search", {"path": "dir_path", "glob": "include_pattern"}),
               "Agent": ("invoke_agent", {"subagent_type": "agent_name"})},
    "qwen": {"Bash": ("run_shell_command", {}), "Monitor": ("monitor", {}),
             "Read": ("read_file", {}), "Write": ("write_file", {}), "Edit": ("edit", {}),
             "NotebookEdit": ("notebook_edit", {}), "Grep": ("grep_search", {}),
             "Agent": ("agent", {})},
    "copilot": {"Bash": ("bash", {}), "Read": ("view", FILE),
                "Write": ("create", {**FILE, "content": "file_text"}),
                "Edit": ("edit", {**FILE, **STR}), "Grep": ("grep", {"path": "paths"}),
                "Agent": ("task", {"subagent_type": "agent_type"})},
    "vscode": {"Bash": ("run_in_terminal", {}), "Read": ("read_file", CAMEL),
               "Write": ("create_file", CAMEL), "Edit": ("replace_string_in_file", CAMEL),
               "apply_patch": ("apply_patch", {"command": "input"})},
    "droid": {"Bash": ("Execute", {}), "Read": ("Read", {}), "Write": ("Create", {}),
              "Edit": ("Edit", {**STR, "replace_all": "change_all"}),
              "Grep": ("Grep", {"glob": "glob_pattern", "-i": "case_insensitive"}),
              "apply_patch": ("ApplyPatch", {"command": "input"}), "Agent": ("Task", {})},
    "kimi": {"Bash": ("Bash", {}), "Read": ("Read", FILE), "Write": ("Write", FILE),
             "Edit": ("Edit", FILE), "Grep": ("Grep", {}), "Agent": ("Agent", {})},
    "cline": {"Bash": ("run_commands", {"command": "commands"}), "Read": ("read_files", FILE),
              "Write": ("editor", {**FILE, "content": "new_text"}),
              "Edit": ("editor", {**FILE, "old_string": "old_text", "new_string": "new_text"}),
              "apply_patch": ("apply_patch", {"command": "input"})},
    "opencode": {"Bash": ("bash", {}), "Read": ("read", CAMEL), "Write": ("write", CAMEL),
                 "Edit": ("edit", CAMEL), "Grep": ("grep", {"glob": "include"}),
                 "apply_patch": ("apply_patch", {"command": "patchText"}), "Agent": ("task", {})},
    "pi": {"Bash": ("bash", {}), "PowerShell": ("powershell", {}), "Read": ("read", FILE),
           "Write": ("write", FILE),
           "Edit": ("edit", {**FILE, "old_string": "oldText", "new_string": "newText"}),
           "Grep": ("grep", {"-i": "ignoreCase"})},
}
MCP_NAMES = {"gemini": "mcp_{}_{}", "copilot": "{}-{}", "droid": "{}___{}", "cline": "{}__{}",
             "opencode": "{}_{}"}
# Their search shows the lines that match, and has no key that asks for them.
SHOW_LINES = {"cursor", "gemini", "qwen", "opencode", "pi"}
CAN_ASK = {"copilot", "vscode", "qwen", "pi"}
COPILOT_NAMES = {"bash": "Bash", "view": "Read", "create": "Write", "edit": "Edit", "grep": "Grep",
                 "task": "Agent"}


def own_call(host: str, tool: str, given: Fields) -> tuple[str, Fields] | None:
    """The host's tool and input for a call of Claude Code's. None if it has no such tool."""
    if tool.startswith("mcp__") and host not in ("cursor", "vscode"):
        return MCP_NAMES.get(host, "mcp__{}__{}").format(*tool.split("__", 2)[1:]), given
    if tool not in TOOLS[host]:
        return None
    name, keys = TOOLS[host][tool]
    own = {keys.get(key, key): value for key, value in given.items()}
    if tool == "Grep" and host in SHOW_LINES and own.pop("output_mode", "") != "content":
        return None
    if (host, tool) == ("cline", "Bash"):
        own["commands"] = [own.get("commands")]
    if (host, tool) == ("cline", "Read"):
        own = {"files": [own]}
    if (host, tool) == ("pi", "Edit"):
        own = {"path": own.pop("path", None), "edits": [own]}
    return name, own


def payload(host: str, cwd: Path, tool: str, given: Any, session: str = "test",
            call_id: str = "") -> Fields:
    """What the host sends before a call of one of its own tools."""
    usual = {"session_id": session, "hook_event_name": "PreToolUse", "cwd": str(cwd),
             "tool_name": tool, "tool_input": given}
    timed = {**usual, "timestamp": call_id}
    shapes: dict[str, Fields] = {
        "codex": {**usual, "turn_id": "1", "tool_use_id": call_id},
        "cursor": {**usual, "hook_event_name": "preToolUse", "cursor_version": "3",
                   "conversation_id": session, "generation_id": call_id},
        "gemini": {**timed, "hook_event_name": "BeforeTool", "transcript_path": ""},
        "qwen": {**timed, "transcript_path": "", "tool_call_id": call_id, "prompt_id": "1"},
        "copilot": {**timed, "tool_name": COPILOT_NAMES.get(tool, tool)},
        "vscode": {**timed, "transcript_path": "", "tool_use_id": call_id},
        "droid": {**usual, "transcript_path": ""},
        "kimi": {**usual, "client_type": "kimi_code_cli", "tool_call_id": call_id},
        "cline": {"clineVersion": "", "hookName": "tool_call", "taskId": session,
                  "workspaceRoots": [str(cwd)],
                  "tool_call": {"id": call_id, "name": tool, "input": given}},
        "opencode": {"cwd": str(cwd), "output": {"args": given},
                     "input": {"tool": tool, "sessionID": session, "callID": call_id}},
        "pi": {"context": {"cwd": str(cwd), "hasUI": True, "session": session},
               "event": {"type": "tool_call", "toolName": tool, "toolCallId": call_id,
                         "input": given}},
    }
    return shapes[host]


def options(host: str) -> list[str]:
    """For `harness hook`. Cursor's shell comes to `preToolUse` through Claude Code's settings."""
    return [] if host == "cursor" else ["--host", host]


def outcome(host: str, reply: Reply) -> tuple[str, str]:
    """What the host does with the reply, `runs`, `asks` or `blocks`, and the reason it gives."""
    out = json.loads(reply.out or "{}")
    specific = out.get("hookSpecificOutput", {})
    if host == "cline":
        is_cancelled = reply.status == 0 and out.get("cancel") is True
        return ("blocks", out["errorMessage"]) if is_cancelled else ("runs", "")
    if host == "gemini" and out:  # the JSON decides alone
        return ("blocks", out["reason"]) if out.get("decision") == "deny" else ("runs", "")
    if host == "copilot" and reply.status != 0:  # stderr is lost
        return "blocks", out.get("permissionDecisionReason", "")
    if reply.status == 2 and reply.err:
        return "blocks", reply.err
    asking = out if host == "copilot" else specific
    if host in CAN_ASK and (out.get("ask") or asking.get("permissionDecision") == "ask"):
        return "asks", out.get("ask") or asking["permissionDecisionReason"]
    return "runs", ""
