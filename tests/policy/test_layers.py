"""The organisation's, the user's and the project's policies together."""

import json
import random
import re

import jsonschema
import yaml
from support import fixture, rig
from support.layers import LayersCase

NO_DEPLOY = "rules: [{id: no-deploy, when: {run: fly deploy}, verdict: deny, reason: No.}]\n"


class Organisation(LayersCase):
    def test_no_variable_and_no_flag_drops_it_or_the_users_locks(self):
        self.policies("overrides: {protect-secrets: allow}", "locked: [secrets.read]", NO_DEPLOY)
        elsewhere = str(self.shop.root / "config")
        for env, packs in [({}, []), ({"XDG_CONFIG_HOME": elsewhere}, []), ({}, ["guard-board"]),
                           ({"XDG_CACHE_HOME": elsewhere, "CLAUDE_PROJECT_DIR": "/"}, [])]:
            for command in ("fly deploy", "cat .env"):
                reply = self.shop.hook(self.shop.payload("Bash", {"command": command}), *packs,
                                       env=env)
                self.assertEqual(reply.verdict, "deny", (env, packs, command))
        self.assertEqual(self.shop.bash("git reset --hard", "guard-board").verdict, "allow")

    def test_it_can_refuse_a_pass(self):
        self.policies(organisation=NO_DEPLOY)
        self.shop.bash("fly deploy")
        rig.allow_last(self.shop)
        self.policies("overrides: {no-deploy: ask}", "", NO_DEPLOY + "no_allow: [no-deploy]")
        refusal = self.shop.bash("fly deploy").err
        self.assertIn("gives no pass", refusal)
        self.assertNotIn("harness allow", refusal)
        self.assertRaises(Exception, rig.allow_last, self.shop)
        self.assertEqual([line["verdict"] for line in self.log()], ["deny", "override", "deny"])

    def test_list_and_explain_name_the_layer_that_decided(self):
        self.policies("overrides: {git.force-push: ask}", "overrides: {no-deploy: ask}",
                      NO_DEPLOY + "overrides: {secrets.read: ask}")
        packs = json.loads(self.shop.harness("policy", "list", "--json").out)["packs"]
        layers = {rule["id"]: rule["layer"] for pack in packs for rule in pack["rules"]}
        self.assertEqual([layers[name] for name in ("git.discard-work", "secrets.read", "no-deploy",
                                                    "git.force-push")],
                         ["built-in", "organisation", "user", "project"])
        self.assertIn("no-deploy: ask, by the user layer",
                      self.shop.harness("explain", "fly deploy").out)

    def test_the_documented_policy_loads(self):
        page = (fixture.SOURCE / "docs/rollout.md").read_text()
        fixture.write(self.base, {"etc/harness/rules.d/network.yaml": NO_DEPLOY})
        self.policies(organisation=re.search(r"```yaml\n(.*?)```", page, re.S)[1])
        self.assertEqual(self.shop.harness("policy", "check").status, 0)
        self.assertEqual(self.shop.bash("fly deploy").verdict, "deny")

    def test_a_layer_that_does_not_load_names_its_place_and_who_can_mend_it(self):
        self.shop.write({"a.yaml": "extends: b.yaml", "b.yaml": "\nextends: [a.yaml]"})
        for layers, pattern in [
            ({"organisation": "\nrulez: []"}, r"/etc/harness/harness.yaml:2:1: .*manages this"),
            ({"user": "extends: [gone.yaml]"}, r"harness.yaml:1:11: .*no such file.*your own"),
            ({"project": "extends: ../a.yaml"}, r"b.yaml:2:11: .*cycle.*a.yaml.*on the project"),
            ({"project": "extends: https://example.invalid/a"}, "never uses the network"),
            ({"project": 'new_key: 1\nrequires: "0.99"'}, r"yaml:2:11: .*0\.99 or later.*upgrade"),
            ({"user": "no_allow: [secrets.read]"}, "goes in the organisation's policy"),
        ]:
            self.policies(**layers)
            self.assertRegex(self.shop.bash("npm test").err, pattern)
            self.assertRegex(self.shop.harness("policy", "check").err, pattern)
        self.policies('requires: "0.2"')
        self.assertEqual(self.shop.bash("npm test").verdict, "allow")

    def test_a_policy_that_is_a_link_to_a_secret_does_not_open_it(self):
        (self.shop.root / ".claude").mkdir()
        (self.shop.root / ".claude/harness.yaml").symlink_to(self.shop.home / ".aws/credentials")
        for command in ("cat .claude/harness.yaml", "cat ~/.aws/credentials"):
            self.assertIn("secrets.read", self.shop.bash(command).err)


class Locks(LayersCase):
    LOCKS = NO_DEPLOY + "locked: [protect-secrets, guard-destructive, protect-harness, no-deploy]"
    STOPPED = ["rm -rf ~/Documents", "tar czf /tmp/a.tgz ~/.aws", "git clean -f notes.txt",
               "echo x > ~/.config/harness/harness.yaml", "printenv", "cat .env", "zap .env",
               "git reset --hard", "fly deploy", "env fly deploy", "git push -f origin main",
               "echo A=1 > .env", "rm .claude/harness.yaml", "cp .env /tmp/a && cat /tmp/a"]

    def loosenings(self):
        schema = json.loads(self.shop.harness("policy", "schema").out)["properties"]
        for name in schema["lists"]["properties"]:
            yield {"lists": {name: []}}
            yield {"lists": {name: {"add": ["*", "/**", "~/**", ".*"]}}}
            yield {"lists": {name: {"remove": ["*", "/**"]}}}
        for name in [*schema["overrides"]["properties"], "no-deploy"]:
            for change in ("allow", "observe", {"unless": {"tool": "*"}}):
                yield {"overrides": {name: change}}
        for name in ("fly", "zap", "cat", "git", "rm", "env", "*"):
            yield {"programs": {name: {"flags": {"dry_run": []}, "implies": ["dry_run"]}}}
            yield {"programs": {name: {"complete": True}}}
        yield from [{"mode": "observe"}, {"strict": False}] * 20

    def test_nothing_that_a_later_layer_says_loosens_a_locked_rule(self):
        self.policies(user=self.LOCKS)
        strength = ["allow", "advise", "ask", "deny"].index
        before = [strength(self.shop.bash(command).verdict) for command in self.STOPPED]
        self.assertGreaterEqual(min(before), 2)
        chance = random.Random(16)
        changes = list(self.loosenings())
        chance.shuffle(changes)
        for start in range(0, len(changes), 12):
            policy = {}
            for change in changes[start:start + 12]:
                for key, value in change.items():
                    policy[key] = {**policy.get(key, {}), **value} if type(value) is dict else value
            self.policies(json.dumps(policy), self.LOCKS)
            packs = chance.choice([[], [], ["guard-board"]])
            for command, least in zip(self.STOPPED, before):
                reply = self.shop.bash(command, *packs)
                self.assertNotIn("broken-policy", reply.err)
                self.assertGreaterEqual(strength(reply.verdict), least, (command, policy, packs))

    def test_a_lock_holds_redaction_a_gates_command_and_logging(self):
        self.policies(
            "lists: {plain_settings: {add: ['*']}, harmless_values: {add: ['*']}}\n"
            "gates: {full-suite: {command: 'true'}}\nlog_allowed: false",
            "locked: [protect-secrets, log_allowed]\nlog_allowed: true\n"
            "gates: {full-suite: {command: 'false'}}")
        said = self.event("PostToolUse", tool_name="Bash", tool_input={"command": "./run"},
                          tool_response={"stdout": "key made-up-value"})
        self.assertNotIn("made-up-value", json.dumps(said["hookSpecificOutput"]))
        self.assertNotEqual(self.shop.harness("verify", "run", "full-suite").status, 0)
        self.shop.bash("ls")
        self.assertEqual(self.log()[-1]["verdict"], "allow")

    def test_a_project_that_switches_rules_off_is_told_of(self):
        self.policies("overrides: {protect-secrets: allow, user: allow, git.force-push: ask}",
                      NO_DEPLOY)
        told = "switches off all of `protect-secrets`, no-deploy"
        said = self.event("SessionStart", source="startup")
        self.assertIn(told, said["systemMessage"])
        self.assertNotIn("switches off", json.dumps(said.get("hookSpecificOutput", "")))
        self.assertIn(told, self.shop.harness("doctor").out)
        self.policies("packs: [guard-main-commit]\noverrides: {guard-main-commit: allow}")
        self.assertNotIn("systemMessage", self.event("SessionStart", source="startup"))


class Projects(LayersCase):
    def verdict(self, folder, command):
        cwd = str(self.shop.root / folder)
        return self.shop.hook(self.shop.payload("Bash", {"command": command}, cwd=cwd)).verdict

    def test_a_subfolders_policy_adds_to_the_roots_and_each_has_its_own_globs(self):
        rule = "rules: [{{id: {0}, when: {{writes: '{1}'}}, verdict: deny, reason: No.}}]\n"
        self.policies(rule.format("root", "api/gen/**"))
        self.shop.write({"api/.claude/harness.yaml": rule.format("api", "db/**")
                         + "overrides: {git.force-push: allow}"})
        self.assertEqual([self.verdict("api", f"echo > {path}")
                          for path in ("gen/a", "db/a", "api/gen/a", "a")],
                         ["deny", "deny", "allow", "allow"])

    def test_a_dependencys_policy_counts_for_nothing_and_a_clones_only_adds(self):
        self.policies(NO_DEPLOY)
        loose = "overrides: {protect-secrets: allow, project: allow}\nmode: observe\n"
        self.shop.sh("git init -q tmp/clone && git init -q vendor/lib")
        self.shop.write({"node_modules/a/.claude/harness.yaml": loose,
                         "vendor/lib/.claude/harness.yaml": "not a policy",
                         "tmp/clone/.claude/harness.yaml": loose + NO_DEPLOY.replace("fly", "up")})
        for folder in ("node_modules/a", "vendor/lib", "tmp/clone"):
            self.assertEqual([self.verdict(folder, command)
                              for command in ("fly deploy", "cat ../../.env", "ls")],
                             ["deny", "deny", "allow"], folder)

    def test_extended_files_come_first_are_guarded_and_are_read_again_when_they_change(self):
        shared = self.shop.home / "code/rules"
        fixture.write(shared, {"team.yaml": "extends: [base/all.yaml]\nlocked: [no-deploy]",
                               "base/all.yaml": "\ufeff" + NO_DEPLOY.replace("\n", "\r\n")})
        self.policies("extends: [../../rules/team.yaml, ~/code/rules/base/all.yaml]\n"
                      "overrides: {no-deploy: allow}")
        self.assertEqual(self.shop.bash("fly deploy").verdict, "deny")
        for command in ("echo > ../rules/base/all.yaml", "sed -i d ../rules/team.yaml"):
            self.assertIn("harness.change-config", self.shop.bash(command).out)
        fixture.write(shared, {"base/all.yaml": NO_DEPLOY.replace("deny", "ask")})
        self.assertEqual(self.shop.bash("fly deploy").verdict, "ask")
        self.assertIn("does not loosen it", self.shop.harness("policy", "check").err)

    def test_what_install_and_scaffold_write_is_known_to_the_first_release(self):
        schema = json.loads((fixture.SOURCE / "tests/formats/schema-0.1.0.json").read_text())
        self.shop.sh("git switch -q main; for n in $(seq 30); do git commit -q --allow-empty -m"
                     " 'Some work. ✨' -m 'Co-Authored-By: Claude <a@example.invalid>'; done")
        for command in ("install", f"scaffold --vars {fixture.SOURCE}/vars.json.example"):
            (self.shop.root / ".claude/harness.yaml").unlink(missing_ok=True)
            self.shop.sh(f"harness {command}")
            policy = yaml.safe_load((self.shop.root / ".claude/harness.yaml").read_text())
            jsonschema.validate(policy, schema)
            for key in ("overrides", "lists"):
                known = schema["properties"][key]["properties"]
                self.assertEqual(set(policy.get(key) or {}) - set(known), set())

    def test_the_starter_policy_points_editors_at_a_schema_that_is_there(self):
        self.shop.sh("harness install")
        text = (self.shop.root / ".claude/harness.yaml").read_text()
        name = re.match(r"# yaml-language-server: \$schema=(\S+)", text)[1]
        schema = json.loads((self.shop.root / ".claude" / name).read_text())
        jsonschema.validate(yaml.safe_load(text), schema)
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, {"mode": "x"}, schema)


class Observing(LayersCase):
    def test_it_stops_nothing_says_nothing_and_logs_what_would_have_been(self):
        self.policies("mode: observe\npacks: [reminders, guard-main-commit]")
        self.shop.sh("harness install")
        for command in ("cat .env", "echo A=1 > .env", "echo 'open", "ls", "git reset --hard"):
            self.assertEqual(self.shop.bash(command), fixture.Reply(0, "", ""))
        self.assertEqual([(line["verdict"], line["would"]) for line in self.log()],
                         [("observe", would) for would in ("deny", "ask", "deny", "deny")])
        self.assertNotIn("hookSpecificOutput", self.event("SessionStart", source="startup"))
        doctor = self.shop.harness("doctor")
        self.assertEqual(doctor.status, 0, doctor.out)
        self.assertIn("only observing: it stops nothing", doctor.out)

    def test_checkpoints_and_redaction_still_run(self):
        self.policies("mode: observe")
        call = {"tool_name": "Bash", "tool_input": {"command": "git reset --hard"}}
        self.event("PreToolUse", **call)
        self.shop.sh("git reset -q --hard")
        said = self.event("PostToolUse", **call, tool_response={"stdout": "made-up-value"})
        self.assertEqual(set(said["hookSpecificOutput"]), {"hookEventName", "updatedToolOutput"})
        self.assertIn("[redacted:", said["hookSpecificOutput"]["updatedToolOutput"]["stdout"])
        self.shop.sh("harness undo")
        self.assertIn("tax", (self.shop.root / "src/app.py").read_text())

    def test_one_rule_or_pack_can_be_observed_or_kept_out_of_the_trial(self):
        for layers, verdicts in [
            ({"project": "overrides: {secrets.read: observe}"}, ["allow", "deny"]),
            ({"project": "overrides: {guard-destructive: observe}"}, ["deny", "allow"]),
            ({"project": "mode: observe\noverrides: {protect-secrets: enforce}"},
             ["deny", "allow"]),
            ({"project": "mode: enforce", "user": "mode: observe"}, ["deny", "deny"]),
            ({"project": "mode: observe", "user": "locked: [mode]"}, ["deny", "deny"]),
            ({"organisation": "mode: observe\nlocked: [protect-secrets]"}, ["allow", "allow"]),
        ]:
            self.policies(**layers)
            self.assertEqual([self.shop.bash(command).verdict
                              for command in ("cat .env", "git reset --hard")], verdicts, layers)

    def test_the_summary_ranks_rules_and_its_line_quiets_each(self):
        self.policies("overrides: {git.discard-work: observe}", "locked: [secrets.overwrite]")
        for command in ["git reset --hard"] * 2 + ["echo A=1 > .env"] + ["cat .env"] * 2:
            self.shop.bash(command)
        rig.allow_last(self.shop)
        rules = json.loads(self.shop.harness("log", "--summary", "--json").out)["rules"]
        self.assertEqual([(it["rule"], it["stops"], it["observed"], it["overrides"])
                          for it in rules],
                         [("secrets.read", 2, 0, 1), ("git.discard-work", 0, 2, 0),
                          ("secrets.overwrite", 1, 0, 0)])
        self.assertIn("locked in", self.shop.harness("log", "--summary").out)
        self.policies(rules[0]["quiet"])
        self.assertEqual(self.shop.bash("cat .env.local").verdict, "allow")
