"""harness-check in a repository that has faults already: --fix, the baseline, and the Action."""

import json
import os
import subprocess

import yaml

from support.fixture import HARNESS, SOURCE
from support.set_ups import COMMAND, DEV, GUARD, SETTINGS, SOUND, SetUpCase

BASELINE = ".claude/check-baseline.json"
RULE = ".claude/rules/tasks.md"
# Some show only once another is mended.
SLIPS = [
    (SETTINGS, '"permissions"', '"permission"'), (SETTINGS, "Read(.env)", "read(.env)"),
    (SETTINGS, "PreToolUse", "preToolUse"), (SETTINGS, '"Bash"', '"bash"'),
    (SETTINGS, "30", "30000"), (SETTINGS, r'\"', ""), (DEV, "tools:", "allowed-tools:"),
    (RULE, "paths", "globs"), (GUARD, "\n", "\r\n"),
]


def contents(shop):
    return {name: ((shop.root / name).read_bytes(), (shop.root / name).stat().st_mode)
            for name in SOUND}


class Fix(SetUpCase):
    def broken(self):
        files = dict(SOUND)
        for file, old, new in SLIPS:
            files[file] = files[file].replace(old, new)
        shop = self.project(files)
        (shop.root / GUARD).chmod(0o644)
        return shop

    def test_it_gives_back_the_sound_bytes_and_twice_is_once(self):
        shop = self.broken()
        before = contents(shop)
        shown = shop.harness("check", "--fix", "--dry-run")
        self.assertEqual((shown.status, contents(shop)), (1, before))
        self.assertIn('+  "hooks": {"PreToolUse": [{"matcher": "Bash"', shown.out)
        self.assertEqual(shop.harness("check", "--fix").status, 0)
        self.assertEqual(contents(shop), contents(self.project(SOUND)))
        self.assertEqual(shop.harness("check", "--fix").out, "Nothing to fix.\nNo findings.\n")

    def test_a_file_keeps_its_mark_and_its_line_endings(self):
        def saved(text):
            return ("\ufeff" + text.replace("\n", "\r\n").replace("sonnet", "sönnet")).encode()

        shop = self.broken()
        (shop.root / SETTINGS).write_bytes(saved((shop.root / SETTINGS).read_text()))
        shop.harness("check", "--fix")
        self.assertEqual((shop.root / SETTINGS).read_bytes(), saved(SOUND[SETTINGS]))

    def test_a_relative_path_is_anchored(self):
        shop = self.changed(SETTINGS, COMMAND, f"sh ./{GUARD}")
        self.assertEqual(self.found(shop, "--fix"), [])
        self.assertIn(rf'sh \"${{CLAUDE_PROJECT_DIR}}\"/{GUARD}',
                      (shop.root / SETTINGS).read_text())

    def test_it_leaves_what_it_cannot_change_safely(self):
        shop = self.broken()
        wide = (shop.root / SETTINGS).read_text().encode("utf-16")
        (shop.root / SETTINGS).write_bytes(wide)
        (shop.root / DEV).rename(shop.home / "dev.md")
        (shop.root / DEV).symlink_to(shop.home / "dev.md")
        reply = shop.harness("check", "--fix")
        self.assertRegex(reply.err, "(?s)(?=.*not UTF-8)(?=.*links out)")
        self.assertEqual((shop.root / SETTINGS).read_bytes(), wide)
        self.assertIn("allowed-tools", (shop.home / "dev.md").read_text())

    def test_it_never_allows_more(self):
        shop = self.changed(SETTINGS, '{"deny"', '{"allow": ["bash(rm *)", "Write(a)"], "deny"')
        self.assertIn("Nothing to fix.", shop.harness("check", "--fix").out)


class Baseline(SetUpCase):
    def test_only_new_findings_fail(self):
        shop = self.changed(SETTINGS, '"Bash"', '"bash"')
        self.assertEqual(shop.harness("check", "--write-baseline").status, 0)
        text = "\n\n" + (shop.root / SETTINGS).read_text()
        shop.write({SETTINGS: text})
        reply = shop.harness("check")
        self.assertEqual((reply.status, "1 in the baseline" in reply.out), (0, True))
        self.assertEqual(len(self.found(shop, "--no-baseline")), 1)
        shop.write({SETTINGS: text.replace("}]}]}", '}]},\n{"matcher": "bash", "hooks": []}]}')})
        self.assertEqual(self.found(shop), [("hook-matcher", f"{SETTINGS}:14")])
        shop.write({SETTINGS: SOUND[SETTINGS]})
        self.assertIn("would drop 1", shop.harness("check").out)

    def test_a_stored_one_holds_even_if_messages_are_reworded(self):
        stored = json.loads((SOURCE / "tests/formats/2/check-baseline.json").read_text())
        shop = self.project({"CLAUDE.md": "@gone.md\n"})
        stored["findings"][0]["message"] = "other words"
        shop.write({BASELINE: json.dumps(stored)})
        self.assertEqual(self.found(shop), [])

    def test_one_that_cannot_be_read_is_a_usage_error(self):
        for text, cause in (("{", "line 1"), ('{"version": 9}', "upgrade")):
            reply = self.project({BASELINE: text}).harness("check")
            self.assertEqual((reply.status, cause in reply.err), (2, True))

    def test_a_comment_suppresses_one_finding(self):
        shop = self.project({
            "CLAUDE.md": "# A\n<!-- harness-check: ignore nested-claude -->\n@a.md\n@b.md\n"
                         "@c.md <!-- harness-check: ignore routing -->\n",
            ".claude/skills/a/SKILL.md": "# A\n\n<!-- harness-check: ignore skill-description -->",
            SETTINGS: '{\n"$comment": "harness-check: ignore settings-key",\n"teleport": 1}'})
        self.assertEqual(self.found(shop), [("nested-claude", f"CLAUDE.md:{n}") for n in (4, 5)])

    def test_every_check_is_explained(self):
        shop = self.project({})
        for check in json.loads(shop.harness("check", "--json").out)["checks"]:
            self.assertRegex(shop.harness("check", "--explain", check).out,
                             r"\n(Error|Warning) +\S")
        reply = shop.harness("check", "--explain", "hook-evnt")
        self.assertEqual((reply.status, "`hook-event`" in reply.err), (2, True))

    def test_the_actions_last_step_annotates_writes_sarif_and_fails(self):
        step = yaml.safe_load((SOURCE / "action.yml").read_text())["runs"]["steps"][-1]
        shop = self.project({"my $(app)/CLAUDE.md": "@gone.md\n"})
        (shop.home / "harness").mkdir()
        os.symlink(HARNESS.parent, shop.home / "harness/bin")
        env = {**shop.env, "RUNNER_TEMP": str(shop.home), "TARGET": "my $(app)", "BASELINE": "",
               "SARIF": "found.sarif"}
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=shop.root,
                              env=env, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout[:22]), (1, "::error file=CLAUDE.md"))
        self.assertEqual(len(json.loads((shop.root / "found.sarif").read_text())["runs"]), 1)
