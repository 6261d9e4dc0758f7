"""`harness-view html`, in a real browser."""

import unittest

from support import browser, fixture

HOSTILE = "</script><img src=x onerror='window.broken=1'><!--"


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = fixture.scratch_folder(cls)
        cls.browser = browser.Browser(folder)
        cls.addClassCleanup(cls.browser.close)
        shop = fixture.build(
            folder, setup=f"harness scaffold --vars {fixture.SOURCE / 'vars.json.example'}")
        shop.write({".claude/hooks/forgotten.sh": "#!/bin/sh\n"})
        shop.harness("task", "new", HOSTILE)
        for command in (f'cat .env; echo "{HOSTILE}"', "git reset --hard", "git push -f"):
            shop.bash(command)
        cls.page = folder / "page.html"
        assert shop.harness("view", "html", "--output", str(cls.page)).status == 0

    def setUp(self):
        self.browser.open(self.page)

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])

    def test_commands_and_titles_stay_text(self):
        self.assertIn(f'cat .env; echo "{HOSTILE}"', self.browser.texts("#log code"))
        self.assertIn(HOSTILE, self.browser.texts("#board .part")[0])
        self.assertEqual(self.browser.value("[window.broken, document.images.length]"), [None, 0])
        self.assertEqual(self.browser.value("performance.getEntriesByType('resource')"), [])

    def test_decisions_can_be_searched_and_chosen_by_rule(self):
        self.assertEqual(len(self.browser.texts("#log code")), 3)
        self.browser.type("#search", "GIT")
        self.assertEqual(self.browser.texts("#log code"), ["git push -f", "git reset --hard"])
        self.browser.click("button[value='git.discard-work']")
        self.assertEqual(self.browser.texts("#log code"), ["git reset --hard"])
        self.browser.type("button[value='git.force-push']", browser.ENTER)
        self.assertEqual(self.browser.texts("#log code"), ["git push -f"])

    def test_unwired_parts_are_marked(self):
        self.assertEqual(self.browser.texts("#packs .unwired"),
                         ["not wiredforgotten.sh", "offapprove-reads", "offguard-outward",
                          "offreminders"])
        self.assertIn("forgotten.sh", self.browser.texts("#findings")[0])
        self.assertIn("code-review", self.browser.texts("#gates")[0])

    def test_every_host_is_named(self):
        [hosts] = self.browser.texts("#hosts")
        self.assertRegex(hosts, r"(?s)Claude Code.*Not in use: .*Gemini CLI")

    def test_it_fits_a_phone_and_follows_the_colour_scheme(self):
        background = "getComputedStyle(document.body).backgroundColor"
        light = self.browser.value(background)
        self.browser.open(self.page, width=360, scheme="dark")
        self.assertNotEqual(self.browser.value(background), light)
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), 360)
