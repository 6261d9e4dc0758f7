"""`harness sessions`: each record is counted once, whatever the files look like."""

import itertools
import json
import os
import unittest

from support import fixture
from support.transcripts import Session

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


class Sessions(unittest.TestCase):
    def setUp(self):
        self.project = fixture.build_empty(fixture.scratch_folder(self))
        self.folder = self.project.home / ".claude/projects/shop"

    def save(self, *sessions):
        for session in sessions:
            session.save(self.folder)

    def listing(self, *options, **more):
        reply = self.project.harness("sessions", "--json", *options, **more)
        self.assertEqual(reply.status, 0, reply.err)
        return json.loads(reply.out)

    def lineage(self):
        """For each conversation: a session's parent, and the calls that it is credited with."""
        return [{it["session"]: (it["parent"], it["tool_calls"]) for it in conversation["lineage"]}
                for conversation in self.listing()["conversations"]]

    def test_a_title_is_what_the_person_typed(self):
        clear = "<command-name>/clear</command-name>\n<command-args></command-args>"
        for prompts, title in [
            (["<command-message>review is running</command-message>\n<command-name>/review"
              "</command-name>\n<command-args>PR 12</command-args>"], "/review PR 12"),
            ([clear, "Mend the totals"], "Mend the totals"),
            ([clear], "/clear"),
            (["<ide_opened_file>a.py</ide_opened_file> <system-reminder>x</system-reminder>Why?"],
             "Why?"),
            (["<div> is too wide"], "<div> is too wide"),
        ]:
            session = Session("a")
            for prompt in prompts:
                session.prompt(prompt)
            self.save(session)
            self.assertEqual(self.listing()["conversations"][0]["title"], title)

    def test_a_subagents_calls_in_progress_records_count_once_and_are_replayed(self):
        child = Session("a").bash("cat .env", "ls")
        main = Session("a").prompt().call("Task", {"subagent_type": "dev", "prompt": "Go"})
        for row in child.rows:
            row.update(isSidechain=True, agentId="b7")
            main.add("progress", {}, parentToolUseID=main.rows[1]["message"]["content"][0]["id"],
                     data={"type": "agent_progress", "agentId": "b7",
                           "message": {**row, "uuid": "new-" + row["uuid"]}})
        self.save(main)
        alone = self.listing()["conversations"][0]
        self.assertEqual((alone["tool_calls"], alone["turns"]), (3, 1))
        self.assertIn("secrets.read", self.project.harness("replay", "--json").out)

        fixture.write(self.folder, {"a/subagents/agent-b7.jsonl": child.text()})
        both = self.listing()["conversations"][0]
        self.assertEqual((both["tool_calls"], both["tokens"]), (3, alone["tokens"]))

    def test_a_tree_of_forks_is_one_conversation_whatever_the_files_are_called(self):
        for names, linked in itertools.product(["abcd", "dcba", "cadb"], [False, True]):
            with self.subTest(names=names, linked=linked):
                top, left, leaf, right = names
                root = Session(top).prompt().bash("one", "two")
                first, second = root.fork(left, linked), root.fork(right, linked)
                root.bash("three")
                third = first.prompt().bash("four").fork(leaf, linked).bash("five", "six")
                self.save(root, first, second.bash("seven"), third)
                self.assertEqual(self.lineage(), [{top: (None, 3), left: (top, 1),
                                                   leaf: (left, 2), right: (top, 1)}])
                (conversation,) = self.listing()["conversations"]
                self.assertEqual((conversation["tool_calls"], conversation["turns"]), (7, 2))
                self.assertCountEqual(conversation["sessions"], names)

    def test_a_named_parent_keeps_its_records_though_the_fork_went_on_first(self):
        parent = Session("parent").bash("one")
        fork = parent.fork("fork", linked=True).bash("two")
        self.save(parent.bash("three"), fork)
        self.assertEqual(self.lineage(), [{"parent": (None, 2), "fork": ("parent", 1)}])

    def test_the_forks_of_a_deleted_parent_stay_together(self):
        parent = Session("parent").bash("one", "two")
        self.save(parent.fork("a", linked=True).bash("x"), parent.fork("b", linked=True).bash("y"))
        self.assertEqual(self.lineage(), [{"a": ("parent", 3), "b": ("parent", 1)}])
        self.assertIn("forked from parent (not found)", self.project.harness("sessions").out)

    def test_sessions_that_name_each_other_are_still_listed(self):
        one, other = Session("a").bash("x"), Session("b").bash("y")
        one.rows[0]["requestSessionId"], other.rows[0]["requestSessionId"] = "b", "a"
        self.save(one, other)
        self.assertEqual(self.lineage(), [{"a": ("b", 1), "b": ("a", 1)}])

    def test_the_same_words_do_not_make_the_same_conversation(self):
        self.save(Session("a").prompt().bash("ls"), Session("b").prompt().bash("ls"))
        self.assertCountEqual(self.lineage(), [{"a": (None, 1)}, {"b": (None, 1)}])

    def test_a_reply_in_several_rows_has_its_tokens_counted_once(self):
        session = Session("a").prompt()
        for output_tokens in (1, 1, 40):
            session.reply({"type": "text", "text": "part"}, "msg_1", output_tokens)
        self.save(session, session.fork("b"))
        self.assertEqual(self.listing()["tokens"],
                         {"input": 100, "cache_read": 1000, "cache_write": 5, "output": 40})

    def test_only_a_prompt_to_the_main_agent_is_a_turn(self):
        session = Session("a").prompt().bash("ls").prompt("caveat", isMeta=True)
        session.prompt("so far", isCompactSummary=True).prompt("<task-notification>done")
        helper = Session("a").prompt().bash("pwd")
        for row in helper.rows:
            row.update(isSidechain=True, agentId="x")
        self.save(session)
        fixture.write(self.folder, {"a/subagents/agent-x.jsonl": helper.text()})
        (it,) = self.listing()["conversations"]
        self.assertEqual((it["sessions"], it["turns"], it["tool_calls"]), (["a"], 1, 2))
        self.assertEqual(it["lineage"][0]["subagents"], 1)

    def test_a_child_is_not_listed_and_neither_joins_nor_takes_anything(self):
        one, other = Session("one").bash("a", "b"), Session("other").bash("c")
        child = one.fork("child").bash("draft")
        child.rows += other.fork("child").rows
        self.save(one.bash("later"), other, child)
        self.assertEqual([set(it) for it in self.lineage()], [{"one", "other", "child"}])
        fixture.write(self.project.home,
                      {".local/state/harness/children.jsonl": '{"session": "child"}\n'})
        self.assertCountEqual(self.lineage(), [{"one": (None, 3)}, {"other": (None, 1)}])
        replayed = json.loads(self.project.harness("replay", "--json").out)
        self.assertEqual(replayed["tool_calls"], 4)

    def test_bad_lines_are_counted_and_the_rest_is_read(self):
        first, second, third, fourth = Session("a").bash("one \ud83d", "two").text().splitlines()
        lines = ["\ufeff" + first, second[:40], "", '{"type": "from-the-future"}', "[1]", "\0\0",
                 '{"type": "summary"}', '{"type": "user", "message": 5}', "[" * 100_000,
                 json.dumps({"type": "user", "text": "x" * 33 * 2**20}), third, fourth[:-9]]
        fixture.write(self.folder, {"a.jsonl": "\r\n".join(lines), "empty.jsonl": ""})
        before = (self.folder / "a.jsonl").stat().st_mtime_ns
        listing = self.listing()
        self.assertEqual(listing["skipped"], {"torn": 4, "unknown": 3, "oversized": 1, "files": 0})
        self.assertEqual([it["tool_calls"] for it in listing["conversations"]], [2])
        self.assertIn("4 torn lines", self.project.harness("sessions").err)
        self.assertEqual((self.folder / "a.jsonl").stat().st_mtime_ns, before)

    def test_a_long_line_is_read_whole(self):
        self.save(Session("a").call("Write", {"file_path": "x", "content": "y" * 2**22}).bash("ls"))
        self.assertEqual(self.lineage(), [{"a": (None, 2)}])

    def test_pipes_and_links_neither_hang_nor_count_twice(self):
        self.save(Session("a").bash("ls"))
        Session("beside").bash("ls").save(self.project.home)
        os.mkfifo(self.folder / "pipe.jsonl")
        for name, target in [("again.jsonl", "a.jsonl"), ("self.jsonl", "self.jsonl"),
                             ("here", "."), ("up", self.project.home), ("gone.jsonl", "nowhere")]:
            (self.folder / name).symlink_to(target)
        self.assertEqual(self.lineage(), [{"a": (None, 1)}])
        self.assertIn("pipe.jsonl is not a regular file", self.project.harness("sessions").err)

    def test_where_transcripts_are_looked_for(self):
        self.assertEqual(self.listing()["conversations"], [])
        elsewhere = self.project.home / "config"
        path = Session("a").bash("ls").save(elsewhere / "projects/shop")
        self.assertEqual(self.listing(env={"CLAUDE_CONFIG_DIR": str(elsewhere)})["tool_calls"], 1)
        for place in (elsewhere, path.parent, path, os.path.relpath(path, self.project.root)):
            self.assertEqual(self.listing("--from", place, "--from", path)["tool_calls"], 1)
        reply = self.project.harness("sessions", "--from", "nowhere")
        self.assertEqual((reply.status, reply.out), (1, ""))
        self.assertIn("nowhere: no such file or folder", reply.err)

    def test_no_secret_and_no_escape_sequence_is_shown(self):
        text = f"\x1b]0;title\x07 \x9b2J {TOKEN}"
        session = Session(text, cwd=f"/{text}", branch=text).prompt(text)
        fixture.write(self.folder, {"a.jsonl": session.text()})
        for options in [(), ("--json",)]:
            shown = self.project.harness("sessions", *options).out
            self.assertIn("[redacted]", shown)
            self.assertNotIn(TOKEN, shown)
            self.assertNotRegex(shown, "[\x1b\x07]" if options else "[\x1b\x07\x9b]")
