"""harness-check: a sound harness, that harness broken once for each check, and the formats."""

import json
import re
import subprocess

from support.fixture import HARNESS, SOURCE
from support.set_ups import (COMMAND, DEV, GUARD, MANIFEST, MARKET, PLAN, PLUGIN_HOOKS, POLICY,
                             REVIEWER, SERVERS, SETTINGS, SHIP, SKILL, SOUND, TIERS, SetUpCase)

CODEX = '{"hooks": {\n"PreToolUse": [{"hooks": [{"type": "command", "command": "%s"}]}]}}'
GEMINI = '{"hooks": {\n"%s": [{"hooks": [{"type": "command", "command": "true", "timeout": %d}]}]}}'
FLAT = "---\nname: a\ndescription: A.\n---\n"

# The check, the file to change, the text to replace, its replacement, and the place to be named.
ERRORS = [
    ("settings-json", SETTINGS, '"sonnet",', '"sonnet",,', f"{SETTINGS}:2"),
    ("settings-invalid", SETTINGS, "30", '"30"', f"{SETTINGS}:10"),
    ("hooks-disabled", SETTINGS, '"model": "sonnet"', '"disableAllHooks": true', f"{SETTINGS}:2"),
    ("hook-missing", SETTINGS, COMMAND, f"{COMMAND} && python3 {COMMAND[:-8]}gone.py",
     f"{SETTINGS}:9"),
    ("hook-not-exec", SETTINGS, COMMAND, f"{COMMAND}; {COMMAND.replace('guard', 'common')}",
     f"{SETTINGS}:9"),
    ("hook-not-exec", GUARD, "\n", "\r\n", f"{GUARD}:1"),
    ("hook-not-exec", SETTINGS, COMMAND, f"{COMMAND} &&", f"{SETTINGS}:9"),
    ("hook-relative", SETTINGS, COMMAND, f"bash {GUARD}", f"{SETTINGS}:9"),
    ("hook-flavour", SETTINGS, COMMAND, f"pwsh -File {COMMAND}", f"{SETTINGS}:9"),
    ("hook-flavour", SETTINGS, COMMAND, f"pwsh -File {COMMAND[:-2]}ps1", f"{SETTINGS}:9"),
    ("hook-fail-open", SETTINGS, '"timeout": 30', '"async": true', f"{SETTINGS}:9"),
    ("seat-frontmatter", DEV, "skills: sql", "maxTurns: many", f"{DEV}:7"),
    ("seat-frontmatter", DEV, "description: Basket work.\n", "", f"{DEV}:1"),
    ("unknown-tool", SHIP, "Read", "Raed", f"{SHIP}:2"),
    ("nested-claude", "src/cart/CLAUDE.md", "", "# Cart\n@AGENTS.md\n", "src/cart/CLAUDE.md:2"),
    ("policy-load", POLICY, "verdict", "verdikt", f"{POLICY}:5"),
    ("board", PLAN, "Active", "Done", f"{PLAN}:3"),
    ("policy-example", POLICY, "[fly deploy]", "[fly status]", f"{POLICY}:8"),
    ("unreadable", ".claude/skills/pdf/SKILL.md/x", "", "", ".claude/skills/pdf/SKILL.md:1"),
    ("settings-json", SERVERS, '"npx",', '"npx"', f"{SERVERS}:2"),
    ("settings-json", ".github/hooks/a.json", "", '{\n"hooks": }', ".github/hooks/a.json:2"),
    ("settings-json", ".codex/config.toml", "", "a = 1\nb =\n", ".codex/config.toml:2"),
    ("settings-invalid", SETTINGS, '{"deny"', '{"defaultMode": "ask", "deny"', f"{SETTINGS}:3"),
    ("settings-invalid", SKILL, "type: command", "type: script", f"{SKILL}:8"),
    ("settings-invalid", PLUGIN_HOOKS, '"type": "command", ', "", f"{PLUGIN_HOOKS}:2"),
    ("settings-invalid", ".cursor/hooks.json", "", '{"hooks": {}}', ".cursor/hooks.json:1"),
    ("settings-key", SETTINGS, '"permissions"', '"permission"', f"{SETTINGS}:3"),
    ("settings-key", SETTINGS, '"deny"', '"dney"', f"{SETTINGS}:3"),
    ("settings-key", SETTINGS, '"model": "sonnet"', '"mcpServers": {"a": {}}', f"{SETTINGS}:2"),
    *[("permission-rule", SETTINGS, "Read(.env.local)", rule, f"{SETTINGS}:5")
      for rule in ("Bash(git push", "bash(rm *)", "Reed(a)", "Write(a)", "Bash()", "Read(a:*)",
                   "WebFetch(a.example)", "rm -rf *", "mcp__a__b(c)")],
    ("secret-in-settings", SERVERS, "${DB_TOKEN}", "ghp_" + "a1B2c3D4e" * 4, f"{SERVERS}:3"),
    ("mcp-server", SERVERS, '"type": "http", ', "", f"{SERVERS}:4"),
    ("mcp-server", SERVERS, '["db-server"]', '"db-server"', f"{SERVERS}:2"),
    ("mcp-server", SERVERS, "mcpServers", "servers", f"{SERVERS}:1"),
    ("plugin-manifest", MANIFEST, '"kit"', '"my kit"', f"{MANIFEST}:1"),
    ("plugin-manifest", MANIFEST, "./helper.md", "helper.md", f"{MANIFEST}:2"),
    ("plugin-manifest", MANIFEST, "./helper.md", "./gone.md", f"{MANIFEST}:2"),
    ("plugin-manifest", MANIFEST, '"./helper.md"', '{"name": "helper"}', f"{MANIFEST}:2"),
    ("front-matter-key", "kit/helper.md", "Helps.", "---\npermissionMode: plan\n---",
     "kit/helper.md:2"),
    ("marketplace", MARKET, "./kit", "./gone", f"{MARKET}:2"),
    ("marketplace", MARKET, '"name": "far"', '"name": "kit"', f"{MARKET}:3"),
    ("marketplace", MARKET, '{"name": "Shop"}', '"Shop"', f"{MARKET}:1"),
    *[("not-loaded", file, "", FLAT, f"{file}:1")
      for file in (".claude/skills/a.md", ".claude/skills/a/skill.md", "kit/skills/a/b/SKILL.md",
                   ".claude/rules/a.mdc", ".opencode/plugins/a.mjs")],
    ("front-matter", DEV, "Basket work.", '"Basket" work.', f"{DEV}:3"),
    ("front-matter", SKILL, "---\nname", "\n---\nname", f"{SKILL}:1"),
    ("front-matter-key", DEV, "tools:", "allowed-tools:", f"{DEV}:4"),
    ("front-matter-key", DEV, "description:", "Description:", f"{DEV}:3"),
    ("seat-frontmatter", DEV, "[Read, Edit, Bash, mcp__db__query]", "\n  read: true", f"{DEV}:4"),
    ("subagent-duplicate", ".claude/agents/z.md", "", SOUND[DEV], ".claude/agents/z.md:2"),
    ("hook-event", SETTINGS, "PreToolUse", "PreTooluse", f"{SETTINGS}:7"),
    ("hook-event", SKILL, "PreToolUse", "before-call", f"{SKILL}:6"),
    ("hook-event", ".gemini/settings.json", "", GEMINI % ("PreToolUse", 9000),
     ".gemini/settings.json:2"),
    ("hook-event", ".factory/hooks.json", "", '{\n"preToolUse": [{}]}', ".factory/hooks.json:2"),
    ("hook-event", ".cline/hooks/PreTolUse", "", "true", ".cline/hooks/PreTolUse:1"),
    *[("hook-matcher", SETTINGS, '"Bash"', f'"{matcher}"', f"{SETTINGS}:7")
      for matcher in ("bash", "Bash(git:*)", "*.py", "mcp__db", "Bash|write")],
    ("hook-matcher", SKILL, "matcher: Bash", "matcher: bash", f"{SKILL}:7"),
    ("hook-variable", SETTINGS, COMMAND, f"{COMMAND} $CLAUDE_TOOL_INPUT", f"{SETTINGS}:9"),
    ("hook-variable", ".codex/hooks.json", "", CODEX % "ls $CLAUDE_PROJECT_DIR",
     ".codex/hooks.json:2"),
    ("hook-timeout", ".gemini/settings.json", "", GEMINI % ("BeforeTool", 30),
     ".gemini/settings.json:2"),
    ("hook-missing", PLUGIN_HOOKS, "note.sh", "gone.sh", f"{PLUGIN_HOOKS}:2"),
    ("hook-missing", SKILL, "jq -r", "./gone.sh", f"{SKILL}:8"),
    ("hook-relative", PLUGIN_HOOKS, r'\"${CLAUDE_PLUGIN_ROOT}\"/', "", f"{PLUGIN_HOOKS}:2"),
]
WARNINGS = [
    ("unknown-tool", DEV, "Bash", "Shell", f"{DEV}:4"),
    ("agent-ref", SHIP, "code-reviewer", "auditor", f"{SHIP}:4"),
    ("command-ref", SHIP, "/compact", "/release", f"{SHIP}:4"),
    ("cite-missing", DEV, "model-tiers", "testing", f"{DEV}:9"),
    ("cite-missing", TIERS, "# Tiers", "See [the guide](../../guide.md).", f"{TIERS}:1"),
    ("nested-claude", "AGENTS.md", "master-plan", "plan", "AGENTS.md:9"),
    ("settings-key", SETTINGS, '"model"', '"teleport"', f"{SETTINGS}:2"),
    ("permission-rule", SETTINGS, "Read(.env.local)", "Teleport(a)", f"{SETTINGS}:5"),
    ("permission-wide", SETTINGS, '{"deny"', '{"allow": ["Bash(*)"], "deny"', f"{SETTINGS}:3"),
    ("home-path", SERVERS, "db-server", "/Users/dev/db.js", f"{SERVERS}:2"),
    ("secret-in-settings", SERVERS, "${DB_TOKEN}", "k3j5h7g9f1d3s5a7q9w1e3r5", f"{SERVERS}:3"),
    ("front-matter", SKILL, "Queries.", "[Queries", f"{SKILL}:3"),
    ("front-matter-key", DEV, "skills:", "priority:", f"{DEV}:7"),
    ("skill-description", SKILL, "description: Queries.\n", "", f"{SKILL}:1"),
    ("rule-paths", ".claude/rules/tasks.md", "paths", "globs", ".claude/rules/tasks.md:2"),
    ("rule-paths", ".claude/rules/tasks.md", "docs", "gone", ".claude/rules/tasks.md:2"),
    ("hook-event", SETTINGS, "PreToolUse", "PreTeleport", f"{SETTINGS}:7"),
    ("hook-matcher", SETTINGS, '"Bash"', '"Teleport"', f"{SETTINGS}:7"),
    ("hook-variable", GUARD, "touch ran", 'touch "$CLAUDE_FILE_PATH"', f"{GUARD}:3"),
    ("hook-variable", SKILL, ".tool_input.command", ".tool_output", f"{SKILL}:8"),
    ("hook-exit-code", SKILL, "jq -r .tool_input.command", "echo blocked; exit 1", f"{SKILL}:8"),
    ("hook-timeout", SETTINGS, "30", "30000", f"{SETTINGS}:10"),
    ("hook-unquoted", SETTINGS, r'\"', "", f"{SETTINGS}:9"),
    ("policy-load", POLICY, "rules:", "overrides: {their-rule: ask}\nrules:", f"{POLICY}:2"),
    ("policy-dead-rule", POLICY, "rules:\n",
     "rules:\n  - {id: a, when: {tool: bash}, verdict: ask, reason: A.}\n", f"{POLICY}:3"),
]
# Errors only where the scaffold was chosen.
TASTES = [
    ("deny-env-example", SETTINGS, ".env.local", "./.env.*", f"{SETTINGS}:5"),
    ("deny-env-example", POLICY, "rules:\n",
     'rules:\n  - {id: no-env, when: {reads: "**/.env*"}, verdict: deny, reason: Secret.}\n',
     f"{POLICY}:3"),
    ("hook-fail-open", SETTINGS, ', "onFailure": "block"', "", f"{SETTINGS}:9"),
    ("hook-unregistered", ".claude/hooks/idle.py", "", "pass\n", ".claude/hooks/idle.py:1"),
    ("seat-frontmatter", DEV, "skills: sql", "permissionMode: bypassPermissions", f"{DEV}:7"),
    ("spawn-boundary", DEV, "Bash", "Task", f"{DEV}:4"),
    ("review-readonly", REVIEWER, "Grep", "Write", f"{REVIEWER}:4"),
    ("review-readonly", REVIEWER, "model:", "memory: project\r\nmodel:", f"{REVIEWER}:7"),
    ("skill-missing", DEV, "sql", "sql, pdf", f"{DEV}:7"),
    ("skill-missing", DEV, "Follow", "Skills available: `sql`, `pdf`\nFollow", f"{DEV}:9"),
    ("agent-ref", "AGENTS.md", "`cart-dev`", "`cart-dev`, `pay-dev`", "AGENTS.md:6"),
    ("agent-ref", ".claude/agents/orchestrator.md", "cart-dev", "pay-dev",
     ".claude/agents/orchestrator.md:4"),
    ("routing", "AGENTS.md", "| The basket | `cart-dev` |\n", "", "AGENTS.md:3"),
    ("tier-table", DEV, "sonnet", "haiku", f"{TIERS}:6"),
    ("tier-table", DEV, "medium", "high", f"{TIERS}:6"),
    ("tier-table", TIERS, "`orchestrator`, ", "", f"{TIERS}:3"),
    ("unresolved-var", "AGENTS.md", "Shop", "{{PROJECT_NAME}}", "AGENTS.md:1"),
]
SOUND_TOO = [
    (DEV, "skills: sql", "permissionMode: manual"),
    (DEV, "Bash", "Bash, Monitor, PushNotification"),
    (DEV, "Basket work.", "Use when: the basket [or its total] changes"),
    (DEV, "skills: sql", "color: red\ncolor: blue"),
    (SHIP, "/compact", "/code-review"),
    (SETTINGS, "Read(.env.local)", 'Edit(a)", "Write(a)", "mcp__*", "Bash(a (b) *)'),
    *[(SETTINGS, '"Bash"', f'"{matcher}"')
      for matcher in ("Bash | Edit", "mcp__db__.*", "^(?!Read)", "Edit|apply_patch", "Bash|bash")],
    (SETTINGS, COMMAND, f"TOOL_INPUT=$(cat); test -x ./a.sh && ./a.sh $TOOL_INPUT; {COMMAND}"
                        .replace("$TOOL_INPUT", r'\"$TOOL_INPUT\"')),
    (SETTINGS, "30", "3600"),
    (PLUGIN_HOOKS, "sh ", "node -e start kit/note.sh note.sh "),
    ("tests/fixtures/CLAUDE.md", "", "@gone.md\n"),
    (".claude/skills/sql/reference/SKILL.md", "", ""),
    (".claude/skills/README.md", "", "Our skills.\n"),
]


class Check(SetUpCase):
    def test_a_sound_harness_passes_from_any_folder_and_nothing_in_it_is_run(self):
        shop = self.project(SOUND)
        reply = shop.harness("check", cwd=shop.root / "docs")
        self.assertEqual((reply.status, reply.out), (0, "No findings.\n"))
        self.assertEqual(list(shop.root.rglob("ran")), [])

    def test_each_fault_gives_one_finding_at_its_line(self):
        for cases, levels in ((ERRORS, ("error", "error")), (WARNINGS, ("warning", "warning")),
                              (TASTES, ("warning", "error"))):
            for check, file, old, new, place in cases:
                with self.subTest(check=check, new=new):
                    shop = self.changed(file, old, new)
                    self.assertEqual(self.found(shop), [(check, place)])
                    plain = self.findings(shop)[0]
                    shop.write({".claude/scaffold.json": "{}"})
                    self.assertEqual((plain["level"], self.findings(shop)[0]["level"]), levels)
                    self.assertNotRegex(plain["message"] + plain["fix"], r"\bseat")

    def test_other_sound_spellings(self):
        for file, old, new in SOUND_TOO:
            with self.subTest(new):
                self.assertEqual(self.found(self.changed(file, old, new)), [])

    def test_kinds_of_set_up_that_were_met_in_public(self):
        for line in (SOURCE / "tests/check/set_ups.jsonl").read_text().splitlines():
            case = json.loads(line)
            with self.subTest(case["id"]):
                shop = self.project(case["files"])
                for link, target in case.get("links", {}).items():
                    (shop.root / link).symlink_to(target)
                shop.sh("chmod -f +x .claude/hooks/*; git add -Af")
                self.assertEqual(bool(self.found(shop)), case["expect"] == "finding")

    def test_local_settings_count_once_git_tracks_them(self):
        local = ".claude/settings.local.json"
        shop = self.project({".gitignore": local, local: json.dumps({
            "env": {"A": "ghp_" + "a1B2c3D4e" * 4}, "permissions": {"allow": ["Bash"]}})})
        self.assertEqual(self.found(shop), [])
        shop.sh(f"git add -f {local}")
        self.assertEqual(self.found(shop),
                         [("local-settings", f"{local}:1"), ("secret-in-settings", f"{local}:1")])
        self.assertNotIn("a1B2", shop.harness("check").out)

    def test_every_check_has_a_fixture_a_row_in_the_docs_and_a_place_in_the_schema(self):
        shop = self.project({})
        checks = set(json.loads(shop.harness("check", "--json").out)["checks"])
        self.assertEqual(checks, {case[0] for case in ERRORS + WARNINGS + TASTES}
                         | {"local-settings", "figure"})  # see test_figures.py
        page = (SOURCE / "docs/lint.md").read_text()
        self.assertLessEqual(checks, set(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)))
        schema = json.loads(shop.harness("policy", "schema").out)
        self.assertEqual(checks, set(schema["properties"]["checks"]["allOf"][0]["properties"]))

    def test_what_was_never_adopted_makes_no_noise(self):
        shop = self.project({
            "CLAUDE.md": "Ask @alice about @types/node. `/health` is a route;"
                         " use the `ssh` agent.\n"
                         "[Docs](https://example.invalid/a.md), [text](url), `[a](gone.md)`\n"
                         "<!-- @gone.md -->\n```\n@gone.md {{NAME}}\n```\n${{TOKEN}}\n\n"
                         "| Area | Owner |\n|---|---|\n| Billing | alice |\n",
            "node_modules/x/CLAUDE.md": "@gone.md\n",
            ".claude/agents/README.md": "Our seats.\n",
            ".claude/agents/helper.md": "---\nname: helper\ndescription: Use when: stuck\n---\n",
            ".claude/agents/web/ui.md": "---\nname: ui\ndescription: >\n  Pages.\n---\n",
            SETTINGS: '{"hooks": {"PreToolUse": [{"hooks": '
                      '[{"type": "command", "command": "jq -r .tool_name >> ~/calls.log"}]}]}}'})
        self.assertEqual(self.found(shop), [])

    def test_what_install_writes_is_clean(self):
        shop = self.project({})
        shop.sh("harness install")
        for host in "codex cursor copilot gemini qwen droid cline opencode pi".split():
            shop.sh(f"harness port --tool {host}")
        self.assertEqual(self.found(shop), [])

    def test_ways_to_anchor_a_hook_at_the_root(self):
        for command in [rf'cd \"$CLAUDE_PROJECT_DIR\" && ./{GUARD}',
                        f"bash $(git rev-parse --show-toplevel)/{GUARD}",
                        'bash", "args": ["${CLAUDE_PROJECT_DIR}/' + GUARD + '"], "if": "Bash']:
            with self.subTest(command):
                self.assertEqual(self.found(self.changed(SETTINGS, COMMAND, command)), [])

    def test_parked_items_are_no_findings(self):
        shop = self.project(SOUND)
        parked = [{"kind": "agent", "name": "code-reviewer", "from": REVIEWER},
                  {"kind": "rule", "name": "model-tiers", "from": TIERS}]
        for item in parked:
            (shop.root / item["from"]).unlink()
        self.assertEqual({check for check, _ in self.found(shop)}, {"agent-ref", "cite-missing"})
        shop.write({".claude/disabled.json": json.dumps({"version": 1, "disabled": parked})})
        self.assertEqual(self.found(shop), [])

    def test_policy_sets_levels_and_extends_lists(self):
        shop = self.changed(DEV, "Bash", "Shell")
        for policy, status, said in [
                ("checks: {unknown-tool: error}", 1, f"{DEV}:4: error: unknown tool `Shell`"),
                ("checks: {unknown-tool: warning}", 0, "0 errors, 1 warning."),
                ("checks: {unknown-tool: off}", 0, "No findings."),
                ("lists: {known_tools: {add: [Shell]}}", 0, "No findings."),
                ("checks: {unknown-tol: off}", 1, "did you mean `unknown-tool`?"),
                ("checks: {unknown-tool: quiet}", 1, "unknown level `quiet`")]:
            with self.subTest(policy):
                shop.write({POLICY: policy})
                reply = shop.harness("check")
                self.assertEqual(reply.status, status)
                self.assertIn(said, reply.out)

    def test_the_second_name_and_usage_errors(self):
        shop = self.changed(DEV, "Bash", "bash")
        for arguments, status in [(["--target", shop.root], 1), (["--version"], 0),
                                  (["--target", "gone"], 2), (["--format", "xml"], 2)]:
            done = subprocess.run([HARNESS.with_name("harness-check"), *arguments], cwd=shop.home,
                                  env=shop.env, capture_output=True)
            self.assertEqual(done.returncode, status, arguments)

    def test_github_annotations_are_escaped(self):
        shop = self.project({"a,b/CLAUDE.md": "\n[x](100%.md)\n"})
        self.assertEqual(shop.harness("check", "--format", "github").out,
                         "::warning file=a%2Cb/CLAUDE.md,line=2,title=nested-claude::the link to "
                         "100%25.md is dead%0AFix: correct the path, or remove the link\n")

    def test_sarif_has_what_code_scanning_requires(self):
        shop = self.project({"my app/CLAUDE.md": "\n@gone.md\n@gone.md\n"})
        reply = shop.harness("check", "--format", "sarif")
        sarif = json.loads(reply.out)
        self.assertEqual((reply.status, sarif["version"]), (1, "2.1.0"))
        self.assertIn("sarif-2.1.0", sarif["$schema"])
        [run] = sarif["runs"]
        self.assertEqual(run["tool"]["driver"]["name"], "harness-check")
        rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
        for rule in rules.values():
            for key in ["shortDescription", "fullDescription", "help"]:
                self.assertTrue(rule[key]["text"])
        first, second = run["results"]
        self.assertIn(first["ruleId"], rules)
        self.assertEqual(first["level"], "error")
        self.assertIn("Fix: ", first["message"]["text"])
        self.assertEqual(first["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": "my%20app/CLAUDE.md"},
            "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 2}}}])
        self.assertNotEqual(first["partialFingerprints"]["primaryLocationLineHash"],
                            second["partialFingerprints"]["primaryLocationLineHash"])
