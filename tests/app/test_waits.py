"""What never ends: stdin, git and another process's lock. All wait at once, to save time."""

import fcntl
import json
import os
from concurrent.futures import ThreadPoolExecutor

from support.faults import FaultCase


class Waits(FaultCase):
    def with_open_stdin(self, *arguments):
        hook = self.start("hook", *arguments)
        hook.stdin.write(json.dumps(self.bash("ls")).encode())
        hook.stdin.flush()
        hook.wait(120)
        return self.finish(hook)

    def test_each_wait_ends_with_its_cause(self):
        self.shop.write({"../bin/git": "#!/bin/sh\nexec sleep 100\n"})
        self.shop.sh("chmod +x ../bin/git")
        hanging = {"PATH": f"{self.shop.root.parent}/bin{os.pathsep}{os.environ['PATH']}"}
        with self.log.open("a") as log, self.ledger.open("a") as ledger, \
                ThreadPoolExecutor(16) as pool:
            fcntl.flock(log, fcntl.LOCK_EX)
            fcntl.flock(ledger, fcntl.LOCK_EX)
            blocked, passed_over = self.assert_blocked, self.assert_passed_over
            cases = {
                "stdin": (blocked, "deadline", pool.submit(self.with_open_stdin)),
                "stdin at Stop": (passed_over, "deadline",
                                  pool.submit(self.with_open_stdin, "--event", "Stop")),
                "the log's lock": (blocked, "secrets.read",
                                   pool.submit(self.hook, self.bash("cat .env"))),
                "the ledger's lock": (blocked, "holds the lock",
                                      pool.submit(self.hook, self.dispatch())),
                "the ledger's lock, after a call": (
                    passed_over, "holds the lock",
                    pool.submit(self.event, "PermissionDenied", self.dispatch())),
                "git": (blocked, "git did not finish in time",
                        pool.submit(self.hook, self.bash("git reset --hard"), env=hanging)),
                "git, for a dispatch": (blocked, "git did not finish in time",
                                        pool.submit(self.hook, self.dispatch(), env=hanging)),
            }
            self.assertEqual(self.hook(self.bash("git stash drop")).verdict, "ask")
            self.assertEqual(self.hook(self.bash("ls"), env=hanging).verdict, "allow")
            for name, (check, cause, reply) in cases.items():
                with self.subTest(name):
                    check(reply.result(), cause)
        self.assertEqual((self.log.read_text(), self.ledger.read_text()), ("", ""))
