"""`harness-view scan` and `assess`, and the hook that keeps the graph fresh."""

import json
import re
import shutil
import unittest

from support import fixture

GRAPH = ".claude/state/harness-graph.json"
SEAT = "---\nname: {0}\ndescription: Owns src/{0}/.\ntools: Read\nmodel: haiku\neffort: low\n---\n"


class Scaffolded(unittest.TestCase):
    def setUp(self):
        self.shop = fixture.build_empty(fixture.scratch_folder(self))
        self.shop.harness("scaffold", "--vars", str(fixture.SOURCE / "vars.json.example"))

    def graph(self):
        return json.loads((self.shop.root / GRAPH).read_text())

    def nodes(self):
        return {node["id"]: node for node in self.graph()["nodes"]}

    def append(self, file, text):
        self.shop.write({file: (self.shop.root / file).read_text() + text})


class Scan(Scaffolded):
    def test_the_graph_has_the_predecessors_form_wherever_the_tree_lies(self):
        self.shop.write({".claude/agents/cart.md": SEAT.format("cart") + "Skills available: sql\n",
                         ".claude/skills/sql/SKILL.md": "---\nname: sql\n---\n",
                         ".claude/commands/ship.md": "Run .claude/scripts/ship.py\n",
                         ".claude/hooks/protect-adr.sh": "# See .claude/rules/tasks.md\n",
                         "src/cart/a.py": ""})
        self.shop.sh("harness task new Round && harness task set TASK-001 owner cart+developer"
                     " && harness-view code-graph && harness-view scan")
        graph, text = self.graph(), (self.shop.root / GRAPH).read_text()
        self.assertEqual(text, json.dumps(graph, sort_keys=True, indent=2) + "\n")
        edges = [(edge["from"], edge["to"], edge["type"]) for edge in graph["edges"]]
        self.assertEqual((edges, list(self.nodes())), (sorted(edges), sorted(self.nodes())))
        for edge in ("agent:orchestrator agent:cart spawns", "agent:cart skill:sql uses",
                     "agent:cart task:TASK-001 owns", "agent:cart mod:src/cart owns",
                     "agent:code-reviewer gate:merge-request reviews", "human cmd:ship invokes",
                     "gate:merge-request human escalates", "cmd:ship script:ship runs",
                     "settings hook:protect-secrets triggers", "rule:tasks agent:cart gates",
                     "hook:protect-adr.sh rule:tasks enforces", "instr:agents rule:tasks cites",
                     "instr:claude instr:agents imports", "instr:agents agent:developer routes"):
            self.assertIn(tuple(edge.split()), edges)
        self.assertEqual(self.nodes()["agent:cart"]["meta"], {
            "description": "Owns src/cart/.", "effort": "low", "model": "haiku", "tools": ["Read"]})
        self.assertTrue(self.nodes()["hook:guard-board"]["meta"]["blocking"])

        copy = shutil.copytree(self.shop.root, self.shop.home / "elsewhere")
        (copy / GRAPH).unlink()
        self.assertEqual(self.shop.harness("view", "scan", str(copy)).status, 0)
        self.assertEqual((copy / GRAPH).read_text(), text)

    def after(self, tool, tool_input):
        reply = self.shop.hook(self.shop.payload(tool, tool_input, hook_event_name="PostToolUse"))
        self.assertEqual((reply.status, reply.out, reply.err), (0, "", ""))

    def test_an_edit_of_the_harness_regenerates_it_quietly(self):
        self.shop.write({".claude/agents/cart.md": SEAT.format("cart")})
        self.after("Write", {"file_path": "src/a.py", "content": ""})
        self.assertNotIn("agent:cart", self.nodes())
        self.after("Write", {"file_path": ".claude/agents/cart.md", "content": ""})
        self.assertIn("agent:cart", self.nodes())
        (self.shop.root / ".claude/agents/cart.md").unlink()
        self.after("Bash", {"command": "cd .claude && rm agents/cart.md"})
        self.assertNotIn("agent:cart", self.nodes())
        (self.shop.root / GRAPH).unlink()
        (self.shop.root / GRAPH).mkdir()
        self.after("Write", {"file_path": ".claude/agents/cart.md", "content": ""})

    def test_toggle_and_update_regenerate_it(self):
        self.shop.sh("harness toggle disable seat/qa-test && harness toggle disable guard-board")
        self.assertEqual([id for id, node in self.nodes().items() if node["disabled"]],
                         ["agent:qa-test", "hook:approve-reads", "hook:guard-board",
                          "hook:guard-outward", "hook:reminders"])
        (self.shop.root / GRAPH).unlink()
        self.shop.sh("harness update")
        self.assertIn("agent:developer", self.nodes())


class Assess(Scaffolded):
    def assess(self, status):
        reply = self.shop.harness("view", "assess", "--json")
        self.assertEqual((reply.status, self.shop.harness("view", "assess").status), (status,) * 2)
        return json.loads(reply.out)

    def through(self, report):
        return {host["host"]: [gap["call"] for gap in host["gets_through"]]
                for host in report["hosts"] if host["in_use"]}

    def test_a_fresh_scaffold_stops_every_call_on_every_host(self):
        self.shop.harness("port", "--tool", "all")
        report = self.assess(0)
        self.assertEqual((report["findings"], report["scores"]["overall"]), ([], 100))
        self.assertEqual(self.through(report), {"claude": [], "codex": [], "cursor": []})

    def test_an_override_is_found_by_what_it_lets_through(self):
        self.append(".claude/harness.yaml", "overrides:\n  secrets.print: allow\n")
        report = self.assess(1)
        self.assertEqual(self.through(report), {"claude": ["echo $GITHUB_TOKEN"]})
        [finding] = report["findings"]
        lines = (self.shop.root / finding["file"]).read_text().splitlines()
        self.assertEqual((finding["node"], lines[finding["line"] - 1]),
                         ("hook:protect-secrets", "  secrets.print: allow"))
        self.assertEqual(report["scores"]["categories"]["safety"], 100 * 24 // 25)

    def test_observing_is_named_as_the_cause(self):
        self.append(".claude/harness.yaml", "mode: observe\n")
        messages = [it["message"] for it in self.assess(1)["findings"]]
        self.assertTrue(any("`mode: observe`" in it for it in messages), messages)
        self.assertFalse(any("a list or a program" in it for it in messages), messages)

    def test_a_narrow_matcher_and_an_unported_host_let_calls_through(self):
        settings = json.loads((self.shop.root / ".claude/settings.json").read_text())
        settings["hooks"]["PreToolUse"][0]["matcher"] = "Bash|PowerShell|Write|Read"
        self.shop.write({".claude/settings.json": json.dumps(settings), ".codex/config.toml": ""})
        through = self.through(self.assess(1))
        self.assertEqual(through["claude"], ["tail -f .env"])
        self.assertIn("cat .env", through["codex"])

    def test_settings_that_the_host_drops_or_that_switch_hooks_off_score_nothing(self):
        settings = json.loads((self.shop.root / ".claude/settings.json").read_text())
        for fault in ({"model": 5}, {"disableAllHooks": True}):
            self.shop.write({".claude/settings.json": json.dumps({**settings, **fault})})
            self.assertEqual(self.assess(1)["scores"]["categories"]["safety"], 0)

    def test_scores_follow_the_formula_and_findings_name_their_nodes(self):
        self.shop.sh("harness task new Round && harness task set TASK-001 owner nobody"
                     " && harness task move TASK-001 Blocked")
        self.append("AGENTS.md", "See [this](gone.md).\n")
        report = self.assess(0)
        self.assertEqual({(it["check"], it["node"]) for it in report["findings"]}, {
            ("task-owner-missing", "task:TASK-001"), ("blocked-no-unblocker", "task:TASK-001"),
            ("nested-claude", "instr:agents")})
        self.assertEqual(report["scores"], {"overall": 97, "categories": {
            "safety": 100, "cost_control": 100, "traceability": 95, "board_health": 95,
            "docs": 98}})

    def test_deny_rules_count_and_other_hooks_are_said_not_to_have_run(self):
        self.shop.write({".claude/settings.json": json.dumps({
            "permissions": {"deny": ["Read(./.env)", "Bash(git push --force:*)", "Bash(git * -fd)",
                                     "Write(.claude/**)", "bash(rm *)"]},
            "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}})})
        report = self.assess(1)
        claude = report["hosts"][0]
        self.assertEqual([claude[key] for key in ("stopped", "stopped_by_permissions",
                                                  "hooks_not_run")], [4, 4, 1])
        self.assertNotIn("git clean -fd", self.through(report)["claude"])
        self.assertIn("not run, and so not counted: 1 other hook",
                      self.shop.harness("view", "assess").out)

    def test_an_empty_folder_has_no_score(self):
        (self.shop.home / "empty").mkdir()
        reply = self.shop.harness("view", "assess", "--json", str(self.shop.home / "empty"))
        self.assertEqual((reply.status, json.loads(reply.out)["scores"]["overall"]), (0, None))

    def test_every_command_agrees_on_whether_a_pack_is_on(self):
        def states(pack):
            listed = json.loads(self.shop.harness("policy", "list", "--json").out)["packs"]
            graph = json.loads(self.shop.harness("view", "scan", "--json").out)["nodes"]
            return {next(it["enabled"] for it in listed if it["name"] == pack),
                    not next(it["disabled"] for it in graph if it["id"] == f"hook:{pack}"),
                    f"{pack} (on)" in self.shop.harness("policy", "list").out,
                    f"  {pack} " in self.shop.harness("install").out,
                    bool(re.search(rf"pack/{pack} +on", self.shop.harness("toggle", "list").out))}

        self.assertEqual((states("graph-stale"), states("guard-no-verify")), ({True}, {True}))
        listed = json.loads(self.shop.harness("policy", "list", "--json").out)["packs"]
        rules = next(it["rules"] for it in listed if it["name"] == "guard-no-verify")
        self.append(".claude/harness.yaml", "overrides:\n  graph-stale: allow\n"
                    + "".join(f"  {rule['id']}: allow\n" for rule in rules))
        self.assertEqual((states("graph-stale"), states("guard-no-verify")), ({False}, {False}))

    def test_a_missing_folder_is_a_usage_error(self):
        for command in ("scan", "assess", "html", "code-graph", "docs-graph"):
            reply = self.shop.harness("view", command, "absent")
            self.assertEqual((reply.status, reply.err), (2, "harness: absent: no such folder\n"))
