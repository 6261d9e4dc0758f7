"""The grammars, against the option tables of @withfig/autocomplete."""

import json
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.fixture import CACHE, SOURCE, build, scratch_folder, unavailable

HERE = Path(__file__).parent
KNOWN_DIFFERENCES = {f"{name} {spelling}" for name, spellings in {
    # Fig gives the option what is an operand.
    "git branch": "-d -D -m -M -t --delete --move --track --merged --no-merged --points-at",
    "git switch": "-t --track", "git config": "--get-regexp", "ln": "-f -s", "make": "-B",
    "pnpm": "-w --workspace-root", "prettier": "-c --check", "readlink": "-f", "unzip": "-c",
    "zip": "-d", "shred": "--remove", "git log": "--follow", "nc": "-l",
    # Fig leaves the value out, or describes BSD's program.
    "bat": "--style", "crontab": "-u", "curl": "-x --proxy --stderr", "ls": "-w", "sed": "-l",
    "gh gist edit": "-f --filename", "install": "-S -g -m -o", "podman": "-c --log-level",
    "sort": "--parallel", "tac": "-s", "mosh": "-p",
    "wget": "-O -P -T -U -a -e -i -l -o -t -w",
    # We read the value as an operand, or share a grammar with a program that has one.
    "ag": "-g", "fd": "-x -X --exec --exec-batch", "jq": "-f --from-file", "dotenv": "-v",
    "pgcli": "-v"}.items() for spelling in spellings.split()}
# With OPTION in its place, each still runs a command that drops a database.
WRAPPERS = {
    "sudo": "sudo OPTION dropdb a", "env": "env OPTION dropdb a", "npx": "npx OPTION dropdb a",
    "ssh": "ssh OPTION web dropdb a", "time": "time OPTION dropdb a",
    "docker": "docker OPTION exec db dropdb a", "docker run": "docker run OPTION image dropdb a",
    "docker exec": "docker exec OPTION db dropdb a", "yarn": "yarn OPTION dropdb a",
    "docker-compose run": "docker-compose run OPTION db dropdb a",
    "kubectl exec": "kubectl exec OPTION db -- dropdb a", "uv run": "uv run OPTION dropdb a",
    "psql": "psql OPTION -c 'drop table a'", "mysql": "mysql OPTION -e 'drop table a'"}
# These say what to run.
COMMAND_OPTIONS = {"--entrypoint", "-S", "--dry-run"}


def grammars(programs, parent=""):
    """Each program and subcommand by its words, with its grammar."""
    for names, grammar in programs.items():
        for name in re.split(r"[,\s]+", str(names)):
            yield parent + name, grammar
            yield from grammars(grammar.get("subcommands", {}), f"{parent}{name} ")


class Grammars(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        version = (HERE / "fig.version").read_text().strip()
        folder = CACHE / f"fig-{version}/node_modules/@withfig/autocomplete/build"
        if not folder.exists():
            raise unavailable("Fig's specs are missing; scripts/test.sh installs them")
        try:
            import yaml
        except ImportError:
            raise unavailable("PyYAML is not installed") from None
        cls.ours = {name: grammar for file in (SOURCE / "policy/programs").glob("*.yaml")
                    for name, grammar in grammars(yaml.safe_load(file.read_text()))}
        programs = [name for name in cls.ours if re.fullmatch(r"[a-z][\w-]*", name)]
        cls.theirs = json.loads(subprocess.run(
            ["node", "--no-warnings", HERE / "dump_options.mjs", folder, *programs], check=True,
            stdout=subprocess.PIPE).stdout)

    def test_they_agree_on_which_options_take_a_value(self):
        compared = 0
        differences = set()
        for name, grammar in self.ours.items():
            for section, takes_value in (("flags", False), ("options", True)):
                for spelling in sum(grammar.get(section, {}).values(), []):
                    if spelling in self.theirs.get(name, {}):
                        compared += 1
                        if self.theirs[name][spelling] != takes_value:
                            differences.add(f"{name} {spelling}")
        self.assertGreater(compared, 1000)
        self.assertEqual(set(differences), KNOWN_DIFFERENCES)

    def test_no_option_of_a_wrapper_hides_what_it_runs(self):
        shop = build(scratch_folder(self))
        commands = [line.replace("OPTION", f"{spelling} value")
                    for name, line in WRAPPERS.items()
                    for spelling, takes_value in self.theirs[name].items()
                    if takes_value and spelling not in COMMAND_OPTIONS
                    and f"{name} {spelling}" not in KNOWN_DIFFERENCES]
        self.assertGreater(len(commands), 200)
        with ThreadPoolExecutor(2) as pool:
            verdicts = pool.map(lambda command: shop.bash(command).verdict, commands)
        self.assertEqual([c for c, verdict in zip(commands, verdicts) if verdict != "ask"], [])
