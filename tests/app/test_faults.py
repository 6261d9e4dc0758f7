"""Faults of the disk, the streams and the surroundings, with the failure contract's results."""

import json
import os
import shutil
import signal

from support import conditions
from support.conditions import after
from support.faults import FaultCase


class Disk(FaultCase):
    def test_a_full_disk_under_the_state_folder(self):
        under = conditions.full_disk_at(self.state)
        self.assert_verdicts_stand(under=under)
        self.assert_blocked(self.hook(self.dispatch(), under=under),
                            "cannot be recorded", "No space left")
        self.assertNotIn("harness allow", self.hook(self.bash("cat .env"), under=under).err)

    def test_no_space_anywhere(self):
        under = conditions.no_space_anywhere()
        self.assert_verdicts_stand(under=under)
        self.assert_blocked(self.hook(self.dispatch(), under=under), "cannot be recorded")
        reply = self.hook(self.bash("rm -rf drafts"), under=under)
        self.assertEqual(reply.verdict, "ask")
        self.assertIn("could not be saved", reply.out)

    def test_a_write_that_fails_keeps_the_old_file(self):
        self.shop.write({".claude/settings.json": '{"model": "opus"}'})
        reply = self.finish(self.start("install", under=conditions.no_space_anywhere()))
        self.assertEqual(reply.status, 1)
        self.assertIn("cannot write", reply.err)
        (settings,) = self.shop.root.glob(".claude/settings*")
        self.assertEqual(settings.read_text(), '{"model": "opus"}')

    def test_the_log_goes_on_after_a_line_that_the_disk_cut_off(self):
        long_call = self.bash("cat .env # " + "x" * 1500)
        self.assert_blocked(self.hook(long_call, under=after("ulimit -f 1")), "secrets.read")
        self.hook(self.bash("cat .env.local"))
        listed = json.loads(self.shop.harness("log", "--json").out)["decisions"]
        self.assertEqual([entry["call"] for entry in listed], ["cat .env.local"])
        self.assertRegex(self.shop.harness("ledger", "check").out, r"decisions.jsonl:1: torn.*\n$")

    def test_read_only_state_and_cache(self):
        self.assertEqual(self.hook(self.dispatch()).verdict, "allow")
        before = self.ledger.read_bytes()
        self.shop.sh("chmod -R a-w .claude/state ~/.cache")
        self.addCleanup(self.shop.sh, "chmod -R u+w .claude/state ~/.cache")
        under = conditions.bound_by_permissions()
        self.assert_verdicts_stand(under=under)
        self.assert_blocked(self.hook(self.dispatch(2), under=under),
                            "cannot be recorded", "Permission denied")
        self.assert_passed_over(self.event("PermissionDenied", self.dispatch(), under=under),
                                "Permission denied")
        self.assertEqual((self.log.exists(), self.ledger.read_bytes()), (False, before))

        self.shop.write({".claude/harness.yaml": "overrides: {secrets.read: ask}\n"})
        self.assertEqual(self.hook(self.bash("cat .env"), under=under).verdict, "ask")

    def test_a_policy_that_may_not_be_read_is_broken_not_absent(self):
        (self.shop.root / ".claude/harness.yaml").chmod(0)
        self.assert_blocked(self.hook(self.bash("make"), under=conditions.bound_by_permissions()),
                            "harness.broken-policy", "Permission denied")


class WrongKindOfFile(FaultCase):
    def stand_ins(self, path):
        """Puts each at `path` in turn. A link's target must come through unchanged."""
        target = self.shop.home / "Documents/thesis.txt"
        before = target.read_text()
        for make in (os.mkfifo, os.mkdir, lambda at: at.symlink_to(target),
                     lambda at: at.symlink_to(at), lambda at: at.symlink_to("/dev/zero"),
                     lambda at: at.symlink_to("nowhere")):
            path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)
            make(path)
            yield
            self.assertEqual(target.read_text(), before)

    def test_the_log(self):
        for _ in self.stand_ins(self.log):
            self.assert_verdicts_stand()

    def test_the_verification_ledger(self):
        for _ in self.stand_ins(self.ledger):
            reply = self.hook(self.dispatch())
            self.assert_blocked(reply, "cannot be recorded", "verify-ledger.jsonl")
            self.assertRegex(reply.err, "not a regular file|Is a directory")
            self.assert_passed_over(self.event("PermissionDenied", self.dispatch()),
                                    "verify-ledger.jsonl")

    def test_the_policy(self):
        for _ in self.stand_ins(self.shop.root / ".claude/harness.yaml"):
            self.assert_blocked(self.hook(self.bash("make")), "broken-policy", "harness.yaml")
            self.assert_passed_over(self.event("Stop", self.bash("")), "harness.yaml")

    def test_a_policy_may_be_a_link_to_one(self):
        self.shop.write({"team.yaml": "overrides: {secrets.read: ask}\n"})
        self.shop.sh("ln -sf ../team.yaml .claude/harness.yaml")
        self.assertEqual(self.hook(self.bash("cat .env")).verdict, "ask")

    def test_the_policy_cache(self):
        self.shop.write({".claude/harness.yaml": "overrides: {secrets.read: ask}\n"})
        self.hook(self.bash("ls"))
        (cache,) = (self.shop.home / ".cache/harness").iterdir()
        whole = cache.read_bytes()
        for size in (0, 16, 32, 33, len(whole) // 2, len(whole) - 1):
            cache.write_bytes(whole[:size])
            self.assertEqual(self.hook(self.bash("cat .env")).verdict, "ask")
        for _ in self.stand_ins(cache):
            self.assertEqual(self.hook(self.bash("cat .env")).verdict, "ask")

    def test_files_that_a_call_names(self):
        self.shop.sh("mkfifo pipe drafts/pipe")
        for command in ("grep x pipe", "sh pipe", "source pipe", "sed -i s/a/b/ pipe",
                        "git commit -F pipe", "xargs echo < pipe", "rm -rf drafts"):
            self.assertEqual(self.hook(self.bash(command)).verdict, "allow", command)
        self.assertEqual(self.hook(self.dispatch(transcript_path="pipe")).verdict, "allow")

    def test_files_that_other_commands_read(self):
        self.shop.sh("mkdir docs/tasks")
        for name, *command in (("vars.json", "scaffold", "--vars", "vars.json"),
                               (".env.test", "env", "list", ".env.test"),
                               ("docs/tasks/master-plan.md", "task", "check"),
                               (".claude/state/decisions.jsonl", "log"),
                               (".claude/settings.json", "install")):
            with self.subTest(name):
                os.mkfifo(self.shop.root / name)
                reply = self.shop.harness(*command)
                self.assertEqual(reply.status, 1)
                self.assertIn(f"{name} is not a regular file", reply.out + reply.err)


class Streams(FaultCase):
    def test_closed_stdout(self):
        under = after("exec >&-")
        self.assertEqual(self.hook(self.bash("ls"), under=under).verdict, "allow")
        self.assertEqual(self.hook(self.dispatch(), under=under).verdict, "allow")
        self.assert_blocked(self.hook(self.bash("git reset --hard"), under=under), "src/app.py")
        self.assert_passed_over(self.event("SessionStart", self.bash(""), under=under))
        self.assertEqual(self.shop.harness("ledger", "check").status, 0)

    def test_a_host_that_has_stopped_reading(self):
        for command in ("git stash drop", "cat .env"):
            hook = self.start("hook")
            hook.stdout.close()
            hook.stderr.close()
            hook.stdin.write(json.dumps(self.bash(command)).encode())
            hook.stdin.close()
            self.assertEqual(hook.wait(), 2)

    def test_closed_stdin(self):
        under = after("exec <&-")
        self.assert_blocked(self.finish(self.start("hook", under=under)), "standard input")
        self.assert_passed_over(self.finish(self.start("hook", "--event", "Stop", under=under)),
                                "standard input")

    def test_a_result_that_cannot_be_written_is_a_failure(self):
        for command in (["policy", "schema"], ["verify", "record", "lint", "pass"]):
            reply = self.finish(self.start(*command, under=after("exec >&-")))
            self.assertEqual(reply.status, 1)
            self.assertIn("cannot write standard output", reply.err)
        self.assertEqual(self.shop.harness("ledger", "check").status, 0)

    def test_sigterm_on_an_event_that_cannot_block(self):
        hook = self.start("hook", "--event", "Stop")
        hook.stdin.write(b" " * (1 << 20))  # more than a pipe holds, so the hook is reading
        hook.stdin.flush()
        hook.send_signal(signal.SIGTERM)
        hook.wait()
        self.assert_passed_over(self.finish(hook), "stopped by a signal")


class Surroundings(FaultCase):
    def test_a_deleted_cwd(self):
        gone = str(self.shop.root / "gone")
        under = after('mkdir "$1" && cd "$1" && rmdir "$1"', gone)
        self.assert_verdicts_stand(under=under)
        for command, verdict in (("ls", "allow"), ("cat ../.env", "deny")):
            self.assertEqual(self.hook(self.bash(command, cwd=gone), under=under).verdict, verdict)
        self.assert_blocked(self.hook(self.bash("git -C .. reset --hard", cwd=gone), under=under),
                            "src/app.py")
        self.assert_blocked(self.hook(self.bash("ls", cwd="."), under=under), "current folder")
        self.assert_passed_over(self.event("Stop", self.bash("", cwd="."), under=under),
                                "current folder")
        reply = self.finish(self.start("log", under=under))
        self.assertEqual(reply.status, 1)
        self.assertIn("current folder", reply.err)

    def test_no_home(self):
        under = after("unset HOME")
        self.assert_verdicts_stand(under=under)
        self.assertEqual(len(self.log.read_text().splitlines()), 2)
        self.assertEqual(self.hook(self.dispatch(), under=under).verdict, "allow")
        for command in ("cat ~/.ssh/id_ed25519", "cat $HOME/.aws/credentials", "rm -rf ~",
                        f"cat {self.shop.home}/.aws/credentials", "cd && rm -rf *"):
            self.assertIn(self.hook(self.bash(command), under=under).verdict, ("ask", "deny"),
                          command)
        read = self.shop.payload("Read", {"file_path": "~/.aws/credentials"})
        self.assertEqual(self.hook(read, under=under).verdict, "deny")

    def test_no_home_and_no_policy(self):
        shutil.rmtree(self.shop.root / ".claude")
        under = after("unset HOME")
        self.assert_verdicts_stand(under=under)
        for command in (["install", "--user", "--dry-run"], ["verify", "record", "lint", "pass"]):
            reply = self.finish(self.start(*command, under=under))
            self.assertEqual(reply.status, 1, reply)
            self.assertIn("HOME is not set", reply.err)
