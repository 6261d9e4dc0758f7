"""A disk that ignores case, as those of macOS and Windows do. Each command is only text."""

import dataclasses
import unittest

from support import conditions, fixture

STOPPED = ["rm -rf SRC", "rm SRC/APP.PY", "rm -rf .GIT", "cd Src && rm App.py", "rm -rf SRC/*",
           "rm -rf ../SHOP", "echo x > DOCS/new.md"]
ORDINARY = ["rm -rf BUILD", "cat SRC/app.py", "git mv README.md readme.md", "mv src SRC",
            "rm -rf SRC2"]


class LetterCase(unittest.TestCase):
    def setUp(self):
        self.shop = fixture.build(fixture.scratch_folder(self))
        self.shop.write({".claude/harness.yaml":
                         "rules: [{id: a, when: {writes: 'docs/**'}, verdict: deny, reason: A.}]"})

    def stopped(self, shop, commands):
        return [command for command in commands if shop.bash(command).verdict != "allow"]

    def test_any_spelling_of_a_path_is_that_path(self):
        prefix = conditions.ignoring_case_at(self.shop.root.parent)
        shop = dataclasses.replace(self.shop, prefix=tuple(prefix))
        self.assertEqual(self.stopped(shop, STOPPED + ORDINARY), STOPPED)
        elsewhere = shop.payload("Bash", {"command": "rm -rf src"},
                                 cwd=str(shop.root.with_name("SHOP")))
        self.assertIn("src/app.py", shop.hook(elsewhere).err)

    def test_where_case_counts_those_are_other_paths(self):
        if (self.shop.root / "SRC").exists():
            raise fixture.unavailable("this disk ignores case")
        self.shop.write({"SRC/app.py": ""})
        self.shop.sh("git add SRC && git commit -qm add SRC")
        self.assertEqual(self.stopped(self.shop, ["rm -rf SRC", "rm -rf .GIT", "rm -rf src"]),
                         ["rm -rf src"])
