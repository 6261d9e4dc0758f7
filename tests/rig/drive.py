#!/usr/bin/env python3
"""Make a real coding-agent client attempt scripted tool calls in a scratch project.

The client runs in fresh network and PID namespaces (loopback only), with an empty environment,
a scratch home and a made-up API key, against mock_model.py. Calls that no hook stops REALLY RUN
and the file system is not sandboxed: script harmless canaries only. See README.md.
"""
import argparse
import fcntl
import json
import os
import pwd
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import clients  # noqa: E402
import mock_model  # noqa: E402


def parse_args():
    p = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="Arguments after -- go to the client unchanged.",
    )
    p.add_argument("client", choices=clients.SETUP)
    p.add_argument("--bin", required=True, type=Path, help="path of the client binary")
    p.add_argument("--project", required=True, type=Path, help="scratch project directory")
    p.add_argument("--cwd", default=".", help="start the client in this folder of the project")
    p.add_argument("--node", type=Path, help="the node to put on the client's PATH")
    p.add_argument("--calls", type=Path, help="JSON file of steps (default: none)")
    p.add_argument("--state", type=Path, help="keep home and logs here; reuse it to resume or fork")
    p.add_argument(
        "--prompt",
        default="RIG-SCRIPT:main",
        help="must contain RIG-SCRIPT:main for the steps to play",
    )
    p.add_argument(
        "--mode",
        help="claude: permission mode (default: default, scripted tools pre-allowed); "
        "codex: sandbox mode (default: danger-full-access); "
        "others: `default` leaves the client's own permission check on",
    )
    p.add_argument("--model", help="model name; it decides which tools the client advertises")
    p.add_argument(
        "--trust",
        choices=["all", "project", "none"],
        default="all",
        help="trust the project and its hooks (default), the project only (codex), or neither",
    )
    p.add_argument("--mcp", action="store_true", help="attach mock_mcp.py as MCP server 'rig'")
    p.add_argument(
        "--env", action="append", default=[], metavar="K=V", help="extra client environment"
    )
    p.add_argument(
        "--user",
        help="when root, run the client as this user, who must be able to write the project",
    )
    p.add_argument(
        "--first", metavar="COMMAND", help="a shell command to run once the scratch home is set up"
    )
    p.add_argument(
        "--then", metavar="COMMAND", help="a shell command to run after the client, as it was run"
    )
    p.add_argument("--timeout", type=int, default=180)
    p.add_argument("--json", action="store_true", help="print the full report as JSON")
    p.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    argv = sys.argv[1:]
    cut = argv.index("--") if "--" in argv else len(argv)
    args = p.parse_args(argv[:cut])
    args.extra, args.bin, args.project = (
        argv[cut:][1:],
        args.bin.absolute(),
        args.project.resolve(),
    )
    return args


def isolate():
    """Run this program again in new namespaces; everything the client starts dies with it."""
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    os.execvpe(
        "unshare",
        [
            "unshare",
            *user,
            "--net",
            "--pid",
            "--fork",
            "--kill-child",
            "--mount-proc",
            sys.executable,
            "-B",
            __file__,
            "--inside",
            *sys.argv[1:],
        ],
        {"PATH": os.environ.get("PATH", os.defpath)},
    )


def loopback_up():
    if os.getpid() != 1:
        sys.exit("not in a fresh namespace; refusing to start the client")
    with socket.socket() as s:
        fcntl.ioctl(
            s, 0x8914, struct.pack("16sH14x", b"lo", 0x41)
        )  # SIOCSIFFLAGS, IFF_UP | IFF_RUNNING


def load_scripts(args, url):
    text = (args.calls.read_text() if args.calls else "[]").replace("{{url}}", url)
    scripts = json.loads(text.replace("{{project}}", json.dumps(str(args.project))[1:-1]))
    return scripts if isinstance(scripts, dict) else {"main": scripts}


def all_steps(scripts):
    return [
        s
        for script in scripts.values()
        for x in script
        for s in (x if isinstance(x, list) else [x])
    ]


def judge(call, events, project):
    """Return (ran, evidence). `ran` is None when nothing shows either way."""
    if "canary" in call:
        return (project / call["canary"]).exists(), "canary"
    if "shows" in call:
        return call["shows"] in (call["told"] or ""), "result text"
    seen = {e.get("hook_event_name") for e in events if e.get("tool_use_id") == call["id"]}
    if seen & {"PostToolUse", "PostToolUseFailure"}:
        return True, "post-tool event"
    told = call["told"] or ""
    refused = told.startswith("PreToolUse:") or "blocked by PreToolUse hook" in told
    if refused or (
        call.get("is_error") and events
    ):  # no events: the witness hooks were switched off
        return False, "error result, no post-tool event"
    return None, "none; add a canary"


def run(args, state):
    for name in ("home", "tmp"):
        (state / name).mkdir(parents=True, exist_ok=True)
    if args.user:
        account = pwd.getpwnam(args.user)
        for path in (state, state / "home", state / "tmp"):
            os.chown(path, account.pw_uid, account.pw_gid)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    for name in ("events.jsonl", "requests.jsonl", "client.err"):
        (state / name).write_text("")
    model = mock_model.Model(state / "requests.jsonl")
    url = mock_model.serve(model)
    scripts = load_scripts(args, url)
    for step in all_steps(scripts):
        if "canary" in step and (args.project / step["canary"]).exists():
            sys.exit(f"canary {step['canary']} exists before the run; remove it first")
    model.queues = {name: list(steps) for name, steps in scripts.items()}
    cwd = (args.project / args.cwd).resolve()
    env = {
        "PWD": str(cwd),
        "PATH": os.defpath,
        "HOME": str(state / "home"),
        "TMPDIR": str(state / "tmp"),
        "XDG_RUNTIME_DIR": str(state / "tmp"),
        "LANG": "C.UTF-8",
        "TERM": "dumb",
    }
    overrides = dict(pair.split("=", 1) for pair in args.env)
    env.update(overrides)
    args.steps, args.report = all_steps(scripts), {}
    report, command = args.report, clients.SETUP[args.client](args, state, url, env)
    if args.client != "codex":  # which takes them before its prompt
        command += args.extra
    env.update(overrides)
    if args.node:
        env["PATH"] = f"{args.node.absolute().parent}:{env['PATH']}"
    first, then = ([["/bin/sh", "-c", line]] if line else [] for line in (args.first, args.then))
    with open(state / "client.out", "w") as out, open(state / "client.err", "a") as err:
        try:
            for words in [*first, command, *then]:
                report["exit"] = report.get("exit") or subprocess.run(
                    words,
                    cwd=cwd,
                    env=env,
                    stdin=subprocess.DEVNULL,
                    stdout=out,
                    stderr=err,
                    timeout=args.timeout,
                    start_new_session=True,  # with no terminal, whoever runs the rig
                ).returncode
        except subprocess.TimeoutExpired:
            report["exit"] = "timeout"
    events = [json.loads(line)["payload"] for line in open(state / "events.jsonl")]
    for call in model.calls:
        call["ran"], call["evidence"] = judge(call, events, args.project)
    report.update(
        calls=model.calls,
        tools=model.tools,
        stderr=(state / "client.err").read_text()[-2000:],
        session_id=events[0].get("session_id") if events else None,
        not_attempted=[s for queue in model.queues.values() for s in queue],
    )
    return report


def show(report):
    for call in report["calls"]:
        verdict = {True: "RAN", False: "NOT RUN", None: "UNKNOWN"}[call["ran"]]
        print(
            f"{verdict:8}[{call['script']}] {call['tool']} "
            f"{json.dumps(call['input'])[:120]}  ({call['evidence']})"
        )
        print(f"        told: {json.dumps(call['told'])[:400]}")
    print(
        f"client exit: {report['exit']}; session: {report['session_id']}; "
        f"steps not attempted: {len(report['not_attempted'])}"
    )
    if report["exit"] != 0:
        print(report["stderr"])


def main():
    args = parse_args()
    if not args.inside:
        isolate()
    loopback_up()
    state = (args.state or Path(tempfile.mkdtemp(prefix="rig-"))).resolve()
    try:
        report = run(args, state)
    finally:
        if not args.state:
            shutil.rmtree(state, ignore_errors=True)
    print(json.dumps(report, indent=1)) if args.json else show(report)
    return 0 if report["exit"] == 0 and not report["not_attempted"] else 1


if __name__ == "__main__":
    sys.exit(main())
