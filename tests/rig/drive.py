#!/usr/bin/env python3
"""Make a real Claude Code or Codex attempt scripted tool calls in a scratch project.

The client runs in fresh network and PID namespaces (loopback only), with an empty environment,
a scratch home and a made-up API key, against mock_model.py. Calls that no hook stops REALLY RUN
and the file system is not sandboxed: script harmless canaries only. See README.md.
"""
import argparse
import fcntl
import json
import os
import pwd
import shlex
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

sys.dont_write_bytecode = True
import mock_model  # noqa: E402

HERE = Path(__file__).resolve().parent
KEY = "made-up-key-for-the-mock-model"
SHARED_EVENTS = [
    "PreToolUse",
    "PostToolUse",
    "PermissionRequest",
    "SessionStart",
    "SessionEnd",
    "Stop",
    "SubagentStart",
    "SubagentStop",
    "UserPromptSubmit",
    "PreCompact",
    "PostCompact",
]
CLAUDE_EVENTS = SHARED_EVENTS + [
    "PostToolUseFailure",
    "PostToolBatch",
    "PermissionDenied",
    "ConfigChange",
    "CwdChanged",
    "UserPromptExpansion",
    "Notification",
]


def parse_args():
    p = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="Arguments after -- go to the client unchanged.",
    )
    p.add_argument("client", choices=["claude", "codex"])
    p.add_argument("--bin", required=True, type=Path, help="path of the client binary")
    p.add_argument("--project", required=True, type=Path, help="scratch project directory")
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
        "codex: sandbox mode (default: danger-full-access)",
    )
    p.add_argument("--model", help="model name; it decides which tools the client advertises")
    p.add_argument(
        "--trust",
        choices=["all", "project", "none"],
        default="all",
        help="codex: trust project and hooks (default), the project only, or neither",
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
        "--then", metavar="COMMAND", help="a shell command to run after the client, as it was run"
    )
    p.add_argument("--timeout", type=int, default=120)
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


def witness_hooks(events, state):
    command = shlex.join(
        [sys.executable, "-IS", str(HERE / "record_hook.py"), str(state / "events.jsonl")]
    )
    return {"hooks": {e: [{"hooks": [{"type": "command", "command": command}]}] for e in events}}


def setup_claude(args, state, url, env, scripts):
    config = state / "home" / ".claude"
    config.mkdir(exist_ok=True)
    (config / "settings.json").write_text(json.dumps(witness_hooks(CLAUDE_EVENTS, state), indent=1))
    env.update(
        CLAUDE_CONFIG_DIR=str(config),
        CLAUDE_CODE_TMPDIR=env["TMPDIR"],
        ANTHROPIC_BASE_URL=url,
        ANTHROPIC_API_KEY=KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
        DISABLE_AUTOUPDATER="1",
        DISABLE_TELEMETRY="1",
        DISABLE_ERROR_REPORTING="1",
        ENABLE_TOOL_SEARCH="false",
    )
    tools = sorted({s["tool"] for s in all_steps(scripts) if "tool" in s})
    command = [
        args.bin,
        "-p",
        args.prompt,
        "--output-format",
        "stream-json",
        "--verbose",
        "--permission-mode",
        args.mode or "default",
    ]
    if tools and not args.mode:
        command += ["--allowedTools", ",".join(tools)]
    if args.model:
        command += ["--model", args.model]
    if args.mcp:
        server = {"command": sys.executable, "args": [str(HERE / "mock_mcp.py")]}
        command += ["--mcp-config", json.dumps({"mcpServers": {"rig": server}})]
    return command + args.extra


def codex_hooks_list(args, env):
    """Ask `codex app-server` which hooks it sees for the project, and whether each is trusted."""
    server = subprocess.Popen(
        [args.bin, "app-server"],
        cwd=args.project,
        env=env,
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    watchdog = threading.Timer(30, server.kill)
    watchdog.start()
    try:
        for message in (
            {
                "id": 1,
                "method": "initialize",
                "params": {"clientInfo": {"name": "rig", "version": "1"}},
            },
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(args.project)]}},
        ):
            print(json.dumps(message), file=server.stdin, flush=True)
        for line in server.stdout:
            answer = json.loads(line)
            if answer.get("id") == 2 and "result" in answer:
                return answer["result"]["data"][0]
        sys.exit("codex app-server gave no answer to hooks/list")
    finally:
        watchdog.cancel()
        server.kill()
        server.wait()


def setup_codex(args, state, url, env, report):
    home, q = state / "home" / ".codex", json.dumps
    home.mkdir(exist_ok=True)
    env.update(CODEX_HOME=str(home), RIG_API_KEY=KEY)
    (home / "hooks.json").write_text(json.dumps(witness_hooks(SHARED_EVENTS, state), indent=1))
    toml = [
        f"model = {q(args.model or 'gpt-5.5')}",
        'model_provider = "rig"',
        'approval_policy = "never"',
        f"sandbox_mode = {q(args.mode or 'danger-full-access')}",
        "check_for_update_on_startup = false",
        "[analytics]",
        "enabled = false",
        "[feedback]",
        "enabled = false",
        "[features]",
        "plugins = false",
        "[model_providers.rig]",
        'name = "rig"',
        f"base_url = {q(url + '/v1')}",
        'env_key = "RIG_API_KEY"',
        'wire_api = "responses"',
        "request_max_retries = 0",
        "stream_max_retries = 0",
        f"[projects.{q(str(args.project))}]",
        f"trust_level = {q('untrusted' if args.trust == 'none' else 'trusted')}",
    ]
    if args.mcp:
        toml += [
            "[mcp_servers.rig]",
            f"command = {q(sys.executable)}",
            f"args = [{q(str(HERE / 'mock_mcp.py'))}]",
            "required = true",
        ]
    (home / "config.toml").write_text("\n".join(toml) + "\n")
    for hook in codex_hooks_list(args, env)["hooks"]:
        if args.trust == "all" or hook["sourcePath"].startswith(str(home)):
            toml += [f"[hooks.state.{q(hook['key'])}]", f"trusted_hash = {q(hook['currentHash'])}"]
    (home / "config.toml").write_text("\n".join(toml) + "\n")
    report["hooks_list"] = codex_hooks_list(args, env)
    return [args.bin, "exec", "--json", "--skip-git-repo-check", *args.extra, args.prompt]


def judge(call, events, project):
    """Return (ran, evidence). `ran` is None when nothing shows either way."""
    if "canary" in call:
        return (project / call["canary"]).exists(), "canary"
    seen = {e["hook_event_name"] for e in events if e.get("tool_use_id") == call["id"]}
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
    for name in ("events.jsonl", "requests.jsonl"):
        (state / name).write_text("")
    model = mock_model.Model(state / "requests.jsonl")
    url = mock_model.serve(model)
    scripts = load_scripts(args, url)
    for step in all_steps(scripts):
        if "canary" in step and (args.project / step["canary"]).exists():
            sys.exit(f"canary {step['canary']} exists before the run; remove it first")
    model.queues = {name: list(steps) for name, steps in scripts.items()}
    env = {
        "PATH": os.defpath,
        "HOME": str(state / "home"),
        "TMPDIR": str(state / "tmp"),
        "XDG_RUNTIME_DIR": str(state / "tmp"),
        "LANG": "C.UTF-8",
        "TERM": "dumb",
    }
    overrides = dict(pair.split("=", 1) for pair in args.env)
    env.update(overrides)
    report = {}
    command = (
        setup_claude(args, state, url, env, scripts)
        if args.client == "claude"
        else setup_codex(args, state, url, env, report)
    )
    env.update(overrides)
    with open(state / "client.out", "w") as out, open(state / "client.err", "w") as err:
        try:
            for words in [command] + ([["/bin/sh", "-c", args.then]] if args.then else []):
                report["exit"] = report.get("exit") or subprocess.run(
                    words,
                    cwd=args.project,
                    env=env,
                    stdin=subprocess.DEVNULL,
                    stdout=out,
                    stderr=err,
                    timeout=args.timeout,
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
        session_id=events[0]["session_id"] if events else None,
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
