"""harness policy and harness explain, and the policies in the docs."""

import json
import re
import unittest

from support.fixture import SOURCE, build, scratch_folder, unavailable


class Policy(unittest.TestCase):
    def setUp(self):
        self.shop = build(scratch_folder(self))

    def test_every_policy_in_the_docs_loads_and_its_examples_hold(self):
        pages = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
        blocks = [block for page in pages
                  for block in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.S)
                  if not block.startswith("host:")]
        self.assertGreater(len(blocks), 3)
        for block in blocks:
            if "no_allow" in block:  # the organisation's, which test_layers.py loads
                continue
            self.shop.write({".claude/harness.yaml": block})
            reply = self.shop.harness("policy", "test")
            self.assertEqual(reply.status, 0, block + reply.out + reply.err)

    def test_the_docs_name_every_built_in_rule_and_fact(self):
        docs = "".join(page.read_text() for page in (SOURCE / "docs").glob("*.md"))
        packs = json.loads(self.shop.harness("policy", "list", "--json").out)["packs"]
        names = [rule["id"] for pack in packs for rule in pack["rules"]]
        schema = json.loads(self.shop.harness("policy", "schema").out)
        condition = schema["definitions"]["condition"]
        names += condition["properties"]
        names += re.findall(r'"const": "([\w-]+)"', json.dumps(condition["properties"]["fact"]))
        self.assertEqual([name for name in names if f"`{name}`" not in docs], [])

    def test_the_schema_and_the_loader_agree(self):
        try:
            import jsonschema
        except ImportError:
            raise unavailable("the jsonschema package is missing")
        schema = jsonschema.Draft7Validator(json.loads(self.shop.harness("policy", "schema").out))
        rule = {"id": "a", "when": {"run": "a", "args": {"regex": "b"}, "not": {"fact": "remote"}},
                "verdict": "deny", "reason": "No.", "examples": {"deny": ["a b"]}}
        for policy, valid in (
            ({"version": 1, "packs": ["guard-board"], "overrides": {"git.force-push": "ask"},
              "lists": {"protected_branches": {"add": ["a"]}}, "rules": [rule],
              "programs": {"a": {"operands": {"reads": "all"}}}}, True),
            ({"paks": []}, False),
            ({"packs": ["nonsense"]}, False),
            ({"rules": [{**rule, "when": {"write": "a"}}]}, False),
            ({"rules": [{**rule, "verdict": "block"}]}, False),
        ):
            self.shop.write({".claude/harness.yaml": json.dumps(policy)})
            loads = self.shop.harness("policy", "check").status == 0
            self.assertEqual((schema.is_valid(policy), loads), (valid, valid), policy)

    def test_a_failing_example_is_reported_with_its_line(self):
        self.shop.write({".claude/harness.yaml": "rules:\n- id: a\n  when: {run: make}\n"
                         "  verdict: deny\n  reason: No.\n  examples:\n    deny: [ninja]\n"})
        self.assertEqual(self.shop.harness("policy", "check").status, 0)
        reply = self.shop.harness("policy", "test")
        self.assertEqual(reply.status, 1)
        self.assertIn("harness.yaml:7: a: expected deny, got allow: ninja", reply.out)

    def test_a_lock_in_the_users_policy_holds_and_check_says_so(self):
        self.shop.write({"../../.config/harness/harness.yaml": "locked: [protect-secrets]",
                         ".claude/harness.yaml": "overrides: {secrets.read: allow}\n"
                         "lists: {env_files: {remove: [.env]}}\nprograms: {cat: {}}\n"})
        self.assertIn("secrets.read", self.shop.bash("cat .env").err)
        self.assertEqual(self.shop.bash("ls").verdict, "allow")
        reply = self.shop.harness("policy", "check")
        self.assertEqual(reply.status, 1)
        self.assertIn("harness.yaml:1: `secrets.read` is locked", reply.err)

    def test_explain_shows_each_stage_and_records_nothing(self):
        shown = json.loads(self.shop.harness("explain", "--json", "sudo rm -r src").out)
        self.assertEqual(shown["commands"], ["sudo rm -r src", "rm -r src"])
        (delete,) = [effect for effect in shown["effects"] if effect["effect"] == "deletes"]
        self.assertEqual((delete["subject"], delete["facts"]["uncommitted"]), ("src", "yes"))
        self.assertEqual((shown["verdict"], shown["rules"][0]["id"]), ("deny", "files.delete-work"))
        self.assertFalse((self.shop.home / ".local").exists())

    def test_usage_errors_exit_2(self):
        for words in (["nonsense"], ["policy"], ["explain"], ["log", "--since", "soon"], []):
            self.assertEqual(self.shop.harness(*words).status, 2, words)
