"""For the lint: a sound set-up, and ways to break it."""

from __future__ import annotations

import json
import unittest
from typing import Any

from support.fixture import Fixture, build_empty, scratch_folder

SETTINGS = ".claude/settings.json"
POLICY = ".claude/harness.yaml"
GUARD = ".claude/hooks/guard.sh"
DEV = ".claude/agents/cart-dev.md"
REVIEWER = ".claude/agents/code-reviewer.md"
TIERS = ".claude/rules/model-tiers.md"
SHIP = ".claude/commands/ship.md"
PLAN = "docs/tasks/master-plan.md"
SKILL = ".claude/skills/sql/SKILL.md"
SERVERS = ".mcp.json"
MANIFEST = "kit/.claude-plugin/plugin.json"
PLUGIN_HOOKS = "kit/hooks/hooks.json"
MARKET = ".claude-plugin/marketplace.json"
COMMAND = r'\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh'

SOUND = {
    SETTINGS: """{
  "model": "sonnet",
  "permissions": {"deny": [
    "Read(.env)",
    "Read(.env.local)"
  ]},
  "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{
    "type": "command",
    "command": "COMMAND",
    "timeout": 30, "onFailure": "block"
  }]}]}
}
""".replace("COMMAND", COMMAND),
    GUARD: '#!/bin/sh\n. "$(dirname "$0")/common.sh"\ntouch ran\nexit 2\n',
    ".claude/hooks/common.sh": "true\n",
    POLICY: """version: 1
rules:
  - id: no-deploy
    when: {run: fly deploy}
    verdict: deny
    reason: CI deploys.
    examples:
      deny: [fly deploy]
""",
    ".claude/agents/orchestrator.md": """---
name: orchestrator
description: Plans. Use when: work spans modules.
tools: Read, Agent(cart-dev, code-reviewer)
model: opus
---
""",
    DEV: """---
name: cart-dev
description: Basket work.
tools: [Read, Edit, Bash, mcp__db__query]
model: sonnet
effort: medium
skills: sql
---
Follow `.claude/rules/model-tiers.md`.
""",
    REVIEWER: "---\r\nname: code-reviewer\r\ndescription: Reviews.\r\ntools:\r\n  - Read\r\n"
              "  - Grep\r\nmodel: opus\r\n---\r\n",
    SKILL: """---
name: sql
description: Queries.
argument-hint: [table] [column]
hooks:
  PreToolUse:
    - matcher: Bash
      hooks: [{type: command, command: jq -r .tool_input.command, timeout: 5}]
---
""",
    ".claude/rules/tasks.md": "---\npaths: docs/**/*.{md,txt}\n---\n",
    SERVERS: """{"mcpServers": {
  "db": {"command": "npx", "args": ["db-server"],
         "env": {"DB_TOKEN": "${DB_TOKEN}"}},
  "docs": {"type": "http", "url": "https://example.invalid/mcp"}
}}
""",
    MARKET: """{"name": "shop", "owner": {"name": "Shop"},
 "plugins": [{"name": "kit", "source": "./kit"},
             {"name": "far", "source": {"source": "npm", "package": "far"}}]}
""",
    MANIFEST: '{"name": "kit",\n "agents": ["./helper.md"]}\n',
    "kit/helper.md": "Helps.\n",
    "kit/note.sh": "echo noted\n",
    PLUGIN_HOOKS: r"""{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}\"/note.sh"}]}]}}
""",
    SHIP: """---
allowed-tools: Bash(git add:*), Bash(git commit:*) Read
---
Ask the `code-reviewer` seat, then run `/compact`.
""",
    TIERS: """# Tiers

| Tier | Work | Seats (effort) | Model |
|---|---|---|---|
| Judgment | Review | `orchestrator`, `code-reviewer` | `opus` |
| Implementation | Code | `<domain>-dev` (medium) | `sonnet` |
""",
    "CLAUDE.md": "@AGENTS.md\n",
    "AGENTS.md": """# Shop

| Work | Agent |
|---|---|
| Planning | orchestrator |
| The basket | `cart-dev` |
| Review | `code-reviewer` |

See [the board](docs/tasks/master-plan.md#task-index).
""",
    ".env.example": "API_KEY=\n",
    PLAN: "| Task | Title | Status |\n|---|---|---|\n| TASK-001 | Totals | Active |\n",
    "docs/tasks/active/TASK-001-totals.md": "---\nstatus: Active\n---\n",
}


class SetUpCase(unittest.TestCase):
    def project(self, files: dict[str, str]) -> Fixture:
        shop = build_empty(scratch_folder(self))
        shop.write(files)
        if GUARD in files:
            (shop.root / GUARD).chmod(0o755)
        return shop

    def changed(self, file: str, old: str, new: str) -> Fixture:
        self.assertIn(old, SOUND.get(file, ""))
        return self.project({**SOUND, file: SOUND.get(file, "").replace(old, new)})

    def findings(self, shop: Fixture, *options: str) -> Any:
        return json.loads(shop.harness("check", "--json", *options).out)["findings"]

    def found(self, shop: Fixture, *options: str) -> list[tuple[str, str]]:
        return [(it["check"], f"{it['file']}:{it['line']}") for it in self.findings(shop, *options)]
