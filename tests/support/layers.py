"""A project with a policy at each layer. The organisation's is in a private mount of /etc."""

from __future__ import annotations

import dataclasses
import json
import unittest
from typing import Any

from support import conditions, fixture


class LayersCase(unittest.TestCase):
    def setUp(self) -> None:
        self.base = fixture.scratch_folder(self)
        (self.base / "etc").mkdir()
        self.shop = fixture.build(self.base)

    def policies(self, project: str = "", user: str = "", organisation: str = "") -> None:
        self.shop.write({".claude/harness.yaml": project})
        fixture.write(self.shop.home, {".config/harness/harness.yaml": user})
        fixture.write(self.base, {"etc/harness/harness.yaml": organisation})
        if organisation and not self.shop.prefix:
            prefix = conditions.standing_in_for("/etc", self.base / "etc")
            self.shop = dataclasses.replace(self.shop, prefix=tuple(prefix))

    def event(self, name: str, **fields: Any) -> Any:
        """What the hook prints at an event that is about no call."""
        reply = self.shop.hook({"hook_event_name": name, "session_id": "test",
                                "cwd": str(self.shop.root), **fields}, "--event", name)
        self.assertEqual((reply.status, reply.err), (0, ""))
        return json.loads(reply.out or "{}")

    def log(self) -> Any:
        return json.loads(self.shop.harness("log", "--json").out)["decisions"]
