"""Synthetic Claude Code transcripts. A command in one is only text, and never runs."""

from __future__ import annotations

import copy
import json
import uuid
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

Row = dict[str, Any]


@dataclass
class Clock:
    """Gives each row a later time than the one before."""

    now: datetime = datetime(2026, 3, 1, tzinfo=timezone.utc)

    def tick(self) -> str:
        self.now += timedelta(milliseconds=250)
        return self.now.isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass
class Session:
    id: str
    cwd: str = "/home/dev/shop"
    branch: str = "feat/work"
    clock: Clock = field(default_factory=Clock)
    rows: list[Row] = field(default_factory=list)

    def add(self, kind: str, message: Row, **fields: Any) -> Session:
        self.rows.append({
            "parentUuid": self.rows[-1]["uuid"] if self.rows else None, "isSidechain": False,
            "type": kind, "message": {"role": kind, **message}, "uuid": str(uuid.uuid4()),
            "timestamp": self.clock.tick(), "cwd": self.cwd, "sessionId": self.id,
            "gitBranch": self.branch, **fields})
        return self

    def prompt(self, text: str = "Go on", **fields: Any) -> Session:
        return self.add("user", {"content": text}, **fields)

    def reply(self, block: Row, message_id: str = "", output_tokens: int = 10) -> Session:
        return self.add("assistant", {
            "id": message_id or f"msg_{uuid.uuid4().hex}", "content": [block],
            "usage": {"input_tokens": 100, "cache_read_input_tokens": 1000,
                      "cache_creation_input_tokens": 5, "output_tokens": output_tokens}})

    def call(self, tool: str, tool_input: Row, output: str = "", failed: bool = False) -> Session:
        call_id = f"toolu_{uuid.uuid4().hex}"
        self.reply({"type": "tool_use", "id": call_id, "name": tool, "input": tool_input})
        return self.add("user", {"content": [{"type": "tool_result", "tool_use_id": call_id,
                                              "content": output, "is_error": failed}]})

    def bash(self, *commands: str) -> Session:
        for command in commands:
            self.call("Bash", {"command": command})
        return self

    def fork(self, new_id: str, linked: bool = False) -> Session:
        """With `linked`, copied replies name the session that made them."""
        rows = copy.deepcopy(self.rows)
        for row in rows:
            if linked and row["type"] == "assistant":
                row.setdefault("requestSessionId", self.id)
            row["sessionId"] = new_id
        return Session(new_id, self.cwd, self.branch, self.clock, rows)

    def text(self) -> str:
        return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in self.rows)

    def save(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{self.id}.jsonl"
        path.write_text(self.text())
        return path
