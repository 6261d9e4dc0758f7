"""One function per client: write its user-level set-up in the scratch home, return its command.

Each points the client at the mock through a documented custom-endpoint setting, and registers a
recording hook that appends every payload to events.jsonl.
"""
import json
import shlex
import subprocess
import sys
import threading
from pathlib import Path

HERE = Path(__file__).resolve().parent
KEY = "made-up-key-for-the-mock-model"
MCP = {"command": sys.executable, "args": [str(HERE / "mock_mcp.py")]}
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
CLAUDE_STYLE_EVENTS = (
    "PreToolUse PostToolUse PostToolUseFailure PermissionRequest SessionStart SessionEnd "
    "UserPromptSubmit Stop SubagentStart SubagentStop"
).split()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))


def recorder(state, event):
    log = str(state / "events.jsonl")
    return shlex.join([sys.executable, "-IS", str(HERE / "record_hook.py"), log, event])


def nested_hooks(state, events):
    return {e: [{"hooks": [{"type": "command", "command": recorder(state, e)}]}] for e in events}


def flag(condition, *words):
    return list(words) if condition else []


def claude(args, state, url, env):
    config = state / "home" / ".claude"
    config.mkdir(exist_ok=True)
    (config / "settings.json").write_text(json.dumps({"hooks": nested_hooks(state, CLAUDE_EVENTS)}))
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
    tools = sorted({s["tool"] for s in args.steps if "tool" in s})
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
        command += ["--mcp-config", json.dumps({"mcpServers": {"rig": MCP}})]
    return command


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


def codex(args, state, url, env):
    home, q = state / "home" / ".codex", json.dumps
    home.mkdir(exist_ok=True)
    env.update(CODEX_HOME=str(home), RIG_API_KEY=KEY)
    (home / "hooks.json").write_text(json.dumps({"hooks": nested_hooks(state, SHARED_EVENTS)}))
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
    args.report["hooks_list"] = codex_hooks_list(args, env)
    return [args.bin, "exec", "--json", "--skip-git-repo-check", *args.extra, args.prompt]


def gemini(args, state, url, env):
    home = state / "home" / ".gemini"
    events = "BeforeTool AfterTool BeforeAgent AfterAgent SessionStart SessionEnd Notification"
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
        "model": {"disableLoopDetection": True},  # after 30 turns it would ask the model
        "hooks": nested_hooks(state, events.split()),
        "mcpServers": {"rig": MCP} if args.mcp else {},
    }
    write(home / "settings.json", settings)
    trusted = {str(args.project): "TRUST_FOLDER"} if args.trust == "all" else {}
    write(home / "trustedFolders.json", trusted)
    env.update(GEMINI_API_KEY=KEY, GOOGLE_GEMINI_BASE_URL=url)
    # A named model spares the router's request, which the mock cannot answer.
    command = [args.bin, "-p", args.prompt, "-m", args.model or "gemini-2.5-pro"]
    return command + ["-o", "stream-json", "--approval-mode", args.mode or "yolo"]


def qwen(args, state, url, env):
    settings = {
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
        "hooks": nested_hooks(state, CLAUDE_STYLE_EVENTS),
        "mcpServers": {"rig": MCP} if args.mcp else {},
    }
    write(state / "home" / ".qwen" / "settings.json", settings)
    env.update(OPENAI_API_KEY=KEY, OPENAI_BASE_URL=url + "/v1", OPENAI_MODEL=args.model or "rig")
    command = [args.bin, "-p", args.prompt, "--auth-type", "openai"]
    return command + ["-o", "stream-json", "--approval-mode", args.mode or "yolo"]


def copilot(args, state, url, env):
    home = state / "home" / ".copilot"
    # The spelling of the event's name picks the payload's shape, so both are recorded.
    events = CLAUDE_STYLE_EVENTS + (
        "preToolUse postToolUse postToolUseFailure permissionRequest sessionStart sessionEnd "
        "userPromptSubmitted agentStop subagentStart subagentStop"
    ).split()
    hooks = {e: [{"type": "command", "bash": recorder(state, e)}] for e in events}
    write(home / "hooks" / "rig.json", {"version": 1, "hooks": hooks})
    write(home / "mcp-config.json", {"mcpServers": {"rig": MCP} if args.mcp else {}})
    write(home / "config.json", {"trustedFolders": flag(args.trust == "all", str(args.project))})
    model = args.model or "claude-sonnet-4.5"
    env.update(
        COPILOT_OFFLINE="true",
        COPILOT_PROVIDER_BASE_URL=url + "/v1",
        COPILOT_PROVIDER_API_KEY=KEY,
        COPILOT_PROVIDER_WIRE_API="responses" if model.startswith("gpt-5") else "completions",
        COPILOT_MODEL=model,
    )
    command = [args.bin, "-p", args.prompt, "--output-format", "json"]
    return command + flag(args.mode != "default", "--yolo")


def opencode(args, state, url, env):
    home, model = state / "home" / ".config" / "opencode", args.model or "rig"
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": url + "/v1", "apiKey": KEY},
        "models": {model: {}},
    }
    server = {"type": "local", "command": [MCP["command"], *MCP["args"]]}
    config = {
        "provider": {"rig": provider},
        "model": "rig/" + model,
        "enabled_providers": ["rig"],
        "autoupdate": False,
        "mcp": {"rig": server} if args.mcp else {},
    }
    if args.mode == "default":  # its own default allows nearly everything
        config["permission"] = {"bash": "ask", "edit": "ask"}
    write(home / "opencode.json", config)
    write(home / "plugins" / "rig.js", (HERE / "record_opencode.js").read_text())
    env.update(
        OPENCODE_DISABLE_MODELS_FETCH="1",
        npm_config_offline="true",  # else it retries an npm install for 70 s before loading plugins
        RIG_EVENTS=str(state / "events.jsonl"),
    )
    return [args.bin, "run", "--format", "json", args.prompt]


def pi(args, state, url, env):
    home, model = state / "home" / ".pi" / "agent", args.model or "rig"
    provider = {
        "baseUrl": url + "/v1",
        "api": "openai-completions",
        "apiKey": KEY,
        "models": [{"id": model}],
    }
    write(home / "models.json", {"providers": {"rig": provider}})
    write(home / "mcp.json", {"mcpServers": {"rig": MCP} if args.mcp else {}})
    write(home / "extensions" / "rig.js", (HERE / "record_pi.js").read_text())
    env.update(RIG_EVENTS=str(state / "events.jsonl"))
    command = [args.bin, "--offline", "--mode", "json", "--model", "rig/" + model]
    return command + flag(args.trust == "all", "--approve") + ["-p", args.prompt]


def kimi(args, state, url, env):
    home, q = state / "home" / ".kimi-code", json.dumps
    toml = [
        'default_model = "rig"',
        "telemetry = false",
        "[providers.rig]",
        'type = "openai"',
        f"base_url = {q(url + '/v1')}",
        f"api_key = {q(KEY)}",
        "[models.rig]",
        'provider = "rig"',
        f"model = {q(args.model or 'rig')}",
        "max_context_size = 200000",
    ]
    for event in CLAUDE_STYLE_EVENTS:
        toml += ["[[hooks]]", f"event = {q(event)}", f"command = {q(recorder(state, event))}"]
    write(home / "config.toml", "\n".join(toml) + "\n")
    write(home / "mcp.json", {"mcpServers": {"rig": MCP} if args.mcp else {}})
    return [args.bin, "-p", args.prompt, "--output-format", "stream-json"]


def cline(args, state, url, env):
    home = state / "home" / ".cline"
    for event in "PreToolUse PostToolUse UserPromptSubmit TaskStart TaskComplete".split():
        write(home / "hooks" / event, f"#!/bin/sh\nexec {recorder(state, event)}\n")
        (home / "hooks" / event).chmod(0o755)
    servers = {"mcpServers": {"rig": MCP} if args.mcp else {}}
    write(home / "data" / "settings" / "cline_mcp_settings.json", servers)
    provider = ["-p", "openai-compatible", "-k", KEY, "-m", args.model or "rig", "-b", url + "/v1"]
    subprocess.run(  # only saves the provider's settings
        [args.bin, "auth", *provider],
        cwd=args.project,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        timeout=args.timeout,
        check=True,
    )
    # Without --act it will not end until the model calls submit_and_exit.
    approve = json.dumps(args.mode != "default")
    return [args.bin, "--json", "--act", "--auto-approve", approve, "Go: " + args.prompt]


def droid(args, state, url, env):
    home = state / "home" / ".factory"
    model = {
        "model": args.model or "rig",
        "displayName": "rig",
        "baseUrl": url + "/v1",
        "apiKey": KEY,
        "provider": "generic-chat-completion-api",
    }
    events = "PreToolUse PostToolUse UserPromptSubmit SessionStart SessionEnd Stop SubagentStop"
    write(home / "settings.json", {"customModels": [model]})
    write(home / "hooks.json", nested_hooks(state, events.split()))
    write(home / "mcp.json", {"mcpServers": {"rig": MCP} if args.mcp else {}})
    command = [args.bin, "exec", "-m", "custom:rig-0", "-o", "stream-json"]
    return command + flag(args.mode != "default", "--auto", "high") + [args.prompt]


SETUP = {
    f.__name__: f for f in (claude, codex, gemini, copilot, opencode, qwen, pi, kimi, cline, droid)
}
