"""Made-up transcripts with moments in them, and a rule that a model might draft for one."""

from __future__ import annotations

import json
import time
import uuid
from datetime import datetime, timezone
from pathlib import Path

RULE = """\
id: generate-first
when: {run: make check}
verdict: ask
reason: The checks need generated code.
examples:
  ask: [make check, cd src && make check]
  allow: [make generate, echo make check]
"""
OPT_IN = "version: 1\nlearn: {draft_at_stop: true}\n"


def fenced(rule: str = RULE) -> str:
    return f"Here is a rule.\n\n```yaml\n{rule}```\n"


def stamp(seconds_ago: float = 0) -> str:
    moment = datetime.fromtimestamp(time.time() - seconds_ago, timezone.utc)
    return moment.strftime("%Y-%m-%dT%H:%M:%S.000Z")


def call(command: str | dict, error: str | None = None, ago: float = 0, tool: str = "Bash") -> list:
    """The two records of a call. With an `error`, it failed."""
    name = f"toolu_{uuid.uuid4().hex}"
    use = {"type": "tool_use", "id": name, "name": tool,
           "input": {"command": command} if isinstance(command, str) else command}
    result = {"type": "tool_result", "tool_use_id": name, "content": error or "done",
              "is_error": error is not None}
    return [{"type": role, "uuid": str(uuid.uuid4()), "timestamp": stamp(ago),
             "message": {"role": role, "content": [block]}}
            for role, block in (("assistant", use), ("user", result))]


def fix(command: str = "make check", ago: float = 0) -> list:
    return [*call(command, "Exit code 2\nno rule to make gen.h", ago),
            *call("make generate", ago=ago), *call(command, ago=ago)]


def save(folder: Path, cwd: Path, records: list, session: str | None = None) -> Path:
    session = session or str(uuid.uuid4())
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{session}.jsonl"
    path.write_text("".join(json.dumps({**record, "sessionId": session, "cwd": str(cwd)}) + "\n"
                            for record in records))
    return path
