"""Past each bound of docs/limits.md: a refusal that names it, under a cap on memory."""

import json

from support import conditions
from support.faults import FaultCase

MEBIBYTE = 1 << 20


def aliases(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n"
                                        for n in range(levels))


class Limits(FaultCase):
    def setUp(self):
        super().setUp()
        self.cap = conditions.memory_cap(512)

    def capped(self, payload, *arguments):
        return self.hook(payload, *arguments, under=self.cap)

    def test_payloads(self):
        write = self.shop.payload("Write", {"file_path": "a", "content": "a" * (64 * MEBIBYTE)})
        for payload, cause in ((json.dumps(write).encode(), "limit of 64 MiB"),
                               (b'{"a": [' + b"0," * (4 * MEBIBYTE) + b"0]}", "limit of 1000000"),
                               (b'{"a":' * MEBIBYTE, "limit of 256")):
            with self.subTest(cause):
                self.assert_blocked(self.capped(payload), "cannot-judge", cause)
                self.assert_passed_over(self.capped(payload, "--event", "PostToolUse"), cause)

    def test_bash(self):
        doubling = "".join(f"f{n + 1}() {{ f{n}; f{n}; }}; " for n in range(40))
        for command, cause in (
            ("echo " + "a" * (8 * MEBIBYTE), "limit of 4 MiB"),
            ("(" * MEBIBYTE, "limit of 256"),
            ("echo " + "${a:-" * 100_000, "limit of 256"),
            ("a='eval \"$a; $a\"'; eval \"$a\"", "limit of 256"),
            ("echo " + "{a,b}" * 15, "braces"),
            ("echo " + "{a," * 100_000 + "}" * 100_000, "braces"),
            ("a='x y'; " + 'a="$a $a"; ' * 22 + "cat $a", "expands past"),
            ("a=(x y); " + 'a=("${a[@]}" "${a[@]}"); ' * 40, "expands past"),
            ("a=xx; " + "a=$(echo $a$a); " * 60, "expands past"),
            (f"f0() {{ a=1; }}; {doubling}f40", "more steps"),
            # Length buys no steps: these would take half a million.
            (f"#{'x' * MEBIBYTE}\nf0() {{ a=1; }}; {doubling}f17", "more steps"),
            (f"{'a=1; ' * 100_000} f0() {{ a=1; }}; {doubling}f17", "more steps"),
            (f"#{'x' * MEBIBYTE}\nf0() {{ eval 'g() {{ :; }}'; g; }}; {doubling}f16", "more steps"),
            ("eval " * 100_000 + "ls", "more steps"),
            ("sudo " * 50_000 + "ls", "wraps other commands"),
            ("find . -exec " * 50 + "rm {} +", "wraps other commands"),
            ('python3 -c "' + "(" * 100_000 + '"', "nested past"),
        ):
            with self.subTest(command[:30]):
                self.assert_blocked(self.capped(self.bash(command)), "cannot-judge", cause)

    def test_no_command_is_refused_for_its_length(self):
        lines = "a=1\n" * 70_000
        for command in (lines, f"main() {{\n{lines}}}; main", f"bash -c '{lines}'",
                        f"bash <<END\n{lines}END", "f() { a=1; b=2; }\n" + "f\n" * 30_000,
                        "sh -c 'a=1 && b=2'\n" * 30_000, "eval echo" + " a" * 50_000):
            with self.subTest(command[:30]):
                self.assert_blocked(self.capped(self.bash(f"{command}\ncat .env")), "secrets.read")

    def test_powershell(self):
        for command, cause in (("ls;" * (2 * MEBIBYTE), "limit of 4 MiB"),
                               ("{" * MEBIBYTE, "limit of 256"),
                               ('$a = "xx"; ' + "$a = $a + $a; " * 60, "expands past"),
                               ("$a = @(1, 2); " + "$a = $a + $a; " * 60, "expands past")):
            with self.subTest(command[:30]):
                payload = self.shop.payload("PowerShell", {"command": command})
                self.assert_blocked(self.capped(payload), "cannot-judge", cause)

    def test_a_policy_past_a_limit_is_broken_and_can_be_repaired(self):
        glob = "rules: [{id: a, verdict: deny, reason: No., when: {reads: '" + "{a,b}" * 40 + "'}}]"
        for policy, cause in (("#" * (4 * MEBIBYTE + 1), "limit of 4 MiB"),
                              ("- " * MEBIBYTE, "limit of 256"),
                              ("[" * 100_000, "limit of 256"),
                              ("[" * (4 * MEBIBYTE), "limit of 200000"),
                              ("packs: [" + "a," * MEBIBYTE + "]", "limit of 200000"),
                              (aliases(40), "aliases expand past"),
                              (glob, "braces in this glob")):
            with self.subTest(policy[:30]):
                self.shop.write({".claude/harness.yaml": policy})
                self.assert_blocked(self.capped(self.bash("make")), "broken-policy", cause)
                repair = self.bash("git checkout -- .claude/harness.yaml")
                self.assertEqual(self.capped(repair).verdict, "allow")

    def test_a_glob_over_a_tree_without_end(self):
        # Each level of the pattern has 40 times the paths of the one before.
        (self.shop.root / "maze").mkdir()
        for number in range(40):
            (self.shop.root / f"maze/{number}").symlink_to(".")
        deep = "maze/" + "*/" * 8
        for command, verdict in ((f"wc -l {deep}*.py", "allow"), (f"cat {deep}.env", "deny"),
                                 ("cat maze/" + "*/../maze/" * 20 + "*.md", "allow"),
                                 ("grep -R total maze", "allow")):
            with self.subTest(command[:30]):
                reply = self.capped(self.bash(command))
                self.assertEqual(reply.verdict, verdict, reply.err)
                self.assertNotIn("cannot-judge", reply.err)

    def test_a_folder_too_deep_to_follow_is_unknown(self):
        reply = self.capped(self.bash("cd a && " * 200 + "rm -rf x"))
        self.assertEqual(reply.verdict, "ask")
