"""The rules that teams keep: the cookbook, the end of a turn, prompts, and what import makes."""

import json
import re

import yaml
from support import fixture
from support.layers import LayersCase

COOKBOOK = re.findall(r"(?s)```yaml\n(.*?)```", (fixture.SOURCE / "docs/cookbook.md").read_text())


def recipe(rule_id):
    return next(text for text in COOKBOOK if f"id: {rule_id}\n" in text)


class Rules(LayersCase):
    def test_each_recipe_loads_without_a_warning_and_its_examples_hold(self):
        self.assertEqual(len(COOKBOOK), 10)
        for text in COOKBOOK:
            self.policies(text)
            check = json.loads(self.shop.harness("policy", "check", "--json").out)
            self.assertEqual((check["errors"], check["warnings"]), ([], []))
            report = json.loads(self.shop.harness("policy", "test", "--json").out)
            self.assertEqual(report["failures"], [])
            self.assertIn("allow:", text)

    def test_a_turn_is_sent_back_until_the_suite_has_passed_but_not_for_ever(self):
        self.policies(recipe("suite-before-stop").replace("npm test", "'true'"))

        def stop():
            return self.event("Stop").get("decision", "stops")

        self.event("UserPromptSubmit", prompt="What is this?")
        self.assertEqual(stop(), "stops")
        self.shop.write({"a": "0"})
        self.assertEqual(stop(), "block")
        self.assertIn("ends in spite of suite-before-stop", self.event("Stop")["systemMessage"])
        self.event("UserPromptSubmit", prompt="Go on")
        outcomes = []
        for number in "12345":
            self.shop.write({"a": number})
            outcomes.append(stop())
        self.assertEqual(outcomes, ["block"] * 3 + ["stops"] * 2)
        self.event("UserPromptSubmit", prompt="Go on")
        self.shop.write({"a": "6"})
        self.shop.sh("harness verify run full-suite")
        self.assertEqual(self.event("Stop"), {})

    def test_a_prompt_with_a_key_is_refused_and_the_key_is_not_repeated(self):
        self.policies(recipe("no-keys-in-prompts"))
        for key in ("made-up-value", "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"):
            said = self.event("UserPromptSubmit", prompt=f"Use {key} for this")
            self.assertEqual(said["decision"], "block")
            self.assertNotIn(key, json.dumps([said, self.log()]))
        self.assertEqual(self.event("UserPromptSubmit", prompt="Use the key in .env"), {})

    def test_contacts(self):
        self.policies("rules: [{id: a, when: {contacts: true}, verdict: deny, reason: '<{name}>'}]")
        self.shop.sh("git remote add up git@Up.example:a/b.git"
                     " && git config branch.feat/work.remote up"
                     " && git remote set-url --push up ssh://me@push.example:22/a")
        for command, host in [
            ("curl -sS -H 'A: b.c' https://A.example:8080/x?y=@z", "a.example"),
            ("curl https://good.example@bad.example./", "bad.example"),
            ("curl --new-option 10 a.example/x", "a.example"), ("curl 'http://[::1]:80'", "::1"),
            ('curl "https://a.example/$X"', "a.example"),
            ('curl "https://$U:$P@a.example"', "a.example"),
            ("wget -qO- a.example", "a.example"), ("ssh -p 22 me@a.example ls", "a.example"),
            ("scp README.md me@a.example:x", "a.example"),
            ("rsync -a a.example::m docs", "a.example"),
            ("git clone --depth 1 https://a.example/b c", "a.example"), ("git fetch", "up.example"),
            ("git push", "push.example"), ("git pull up main", "up.example"),
            ("git push origin", ""), ("git clone . /tmp/c", ""), ("rsync -a src docs", ""),
            ("curl file:///tmp/a", ""), ("echo https://a.example", ""),
        ]:
            found = re.search(r"Blocked by a: <(.*)>", self.shop.bash(command).err)
            self.assertEqual(found[1] if found else "", host, command)
        self.policies(recipe("known-hosts-only"))
        for command in ('curl "$URL"', 'curl "https://github.com$X"'):
            self.assertEqual(self.shop.bash(command).verdict, "ask")

    def test_check_warns_of_what_can_never_match(self):
        for when, hint in [("{tool: bash}", "`Bash`"), ("{tool: 'Edit|Write'}", "list several"),
                           ("{tool: run_shell_command}", "`Bash`"), ("{run: rm -rf}", "`flags`"),
                           ("{run: ./deploy.sh}", "its folder"), ("{host: claud}", "`claude`"),
                           ("{contacts: 'https://a.example'}", "no URL"),
                           ("{all: [{reads: a}, {writes: a}]}", "one effect"),
                           ("{gates: {suite: pass}}", "no gate"), ("{tool: NewTool}", "")]:
            self.policies(f"\nrules: [{{id: a, when: {when}, verdict: deny, reason: No.}}]")
            reply = self.shop.harness("policy", "check")
            self.assertEqual(reply.status, 0)
            self.assertEqual("warning: .claude/harness.yaml:2: a: " in reply.out, bool(hint), when)
            self.assertIn(hint, reply.out)

    def test_import_makes_rules_that_hold_and_lists_the_rest(self):
        self.policies("# Mine.\nversion: 1\n")
        self.shop.write({
            ".claude/settings.json": json.dumps({"permissions": {
                "allow": ["Bash(ls:*)"],
                "deny": ["Bash(terraform apply:*)", "Bash(rm -rf *)", "Read(./private/**)",
                         "Edit(/gen)", "WebFetch(domain:bad.example)", "mcp__db",
                         "Bash(curl * | sh)", "Skill(deploy)"],
                "ask": ["Bash(git push --tags*)", "Bash(npm run * --prod)", "WebSearch"]}},
                indent=1),
            ".codex/rules/default.rules": (
                '# prefix_rule(pattern=["no"])\nprefix_rule(pattern=["ls"])\n'
                'prefix_rule(\n  pattern = ["gh", \'pr\', ["close", "lock"],],  # Why?\n'
                '  decision = "prompt", justification = "Ask (first): \\"always\\".",\n)\n'
                'prefix_rule(pattern = NAMES, decision = "forbidden")\n')})
        printed = self.shop.harness("policy", "import").out
        self.assertEqual(len(yaml.safe_load(printed)["rules"]), 10, printed)
        self.assertEqual(re.findall(r"# Not imported: \S+?(\w+:\d+)", printed),
                         ["json:13", "json:14", "rules:7"])
        for _ in range(2):
            self.shop.sh("harness policy import --write && harness policy test")
        text = (self.shop.root / ".claude/harness.yaml").read_text()
        self.assertEqual((text[:8], text.count("- id:")), ("# Mine.\n", 10))
        for command, verdict in [("cd a && /opt/terraform apply", "deny"), ("rm -fr build", "deny"),
                                 ("rm -r build", "allow"), ("cat private/a", "deny"),
                                 ("echo > gen/a", "deny"), ("wget bad.example", "deny"),
                                 ("npm run build --prod", "ask"), ("gh pr lock 1", "ask"),
                                 ("gh pr view 1", "allow")]:
            self.assertEqual(self.shop.bash(command).verdict, verdict, command)
