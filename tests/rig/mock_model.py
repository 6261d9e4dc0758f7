"""Scripted model server: Anthropic Messages, OpenAI Responses and Chat Completions, and Gemini.

A conversation picks its script by the last "RIG-SCRIPT:<name>" marker in its prompt text.
Each request gets the script's next step; an exhausted script gets "FINAL-TEXT-<name>".
Used as a library by drive.py; the step format is described in README.md.
"""
import json
import re
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARKER = re.compile(r"RIG-SCRIPT:([\w.-]+)")
CAPTURE = re.compile(r"\{\{re:(.+?)\}\}")


def text_of(content):
    """The plain text of a message body, leaving out tool calls and tool results."""
    if isinstance(content, str):
        return content
    parts = (
        b.get("text") or b.get("encrypted_content") for b in content or [] if isinstance(b, dict)
    )
    return "\n".join(p for p in parts if p)


class Model:
    def __init__(self, log_path):
        self.queues = {}  # script name -> steps still to play
        self.calls = []  # every call issued, in order
        self.tools = {}  # script name -> advertised tool names
        self.log_path = log_path
        self.lock = threading.Lock()

    def log(self, path, body):
        with self.lock, open(self.log_path, "a") as f:
            f.write(json.dumps({"time": time.time(), "path": path, "body": body}) + "\n")

    def told(self, call_id, text, is_error=None, context=None):
        for call in self.calls:
            if call["id"] == call_id and call["told"] is None:
                call.update(told=text, is_error=is_error, context=context or [])

    def fill(self, value):
        """Expand {{re:PATTERN}} to group 1 of its last match in the tool results so far."""
        if isinstance(value, dict):
            return {k: self.fill(v) for k, v in value.items()}
        if isinstance(value, list):
            return [self.fill(v) for v in value]
        if not isinstance(value, str) or not CAPTURE.search(value):
            return value
        seen = "\n".join(c["told"] or "" for c in self.calls)
        out = CAPTURE.sub(lambda m: (re.findall(m.group(1), seen) or [""])[-1], value)
        return int(out) if out.isdigit() and CAPTURE.fullmatch(value) else out

    def answer(self, prompt_text):
        """The text for a request that can play no script."""
        with self.lock:
            answers = self.queues.get("answers")
            return answers.pop(0)["text"] if answers and answers[0]["to"] in prompt_text else "ok"

    def step(self, prompt_text, tool_names, prefix):
        """Return (calls, text) for one request."""
        names = MARKER.findall(prompt_text)
        if not names or not tool_names:
            return [], self.answer(prompt_text)
        name = names[-1]
        with self.lock:
            self.tools.setdefault(name, tool_names)
            queue = self.queues.get(name)
            step = queue.pop(0) if queue else {"text": "FINAL-TEXT-" + name}
            if isinstance(step, dict) and "text" in step:
                return [], step["text"]
            calls = [
                dict(
                    s,
                    input=self.fill(s.get("input", {})),
                    script=name,
                    told=None,
                    id=prefix + uuid.uuid4().hex[:22],
                )
                for s in (step if isinstance(step, list) else [step])
            ]
            self.calls += calls
        time.sleep(max(c.get("delay", 0) for c in calls))
        return calls, None

    def anthropic(self, body):
        messages = body.get("messages", [])
        for i, msg in enumerate(messages):
            for block in msg["content"] if isinstance(msg["content"], list) else []:
                if block.get("type") == "tool_result":
                    extra = [text_of(m["content"]) for m in messages[i:]]
                    self.told(
                        block["tool_use_id"],
                        text_of(block.get("content")) or json.dumps(block.get("content")),
                        bool(block.get("is_error")),
                        [t for t in extra if t],
                    )
        prompt = "\n".join(text_of(m["content"]) for m in messages if m["role"] == "user")
        calls, text = self.step(prompt, [t["name"] for t in body.get("tools", [])], "toolu_")
        blocks = [
            {"type": "tool_use", "id": c["id"], "name": c["tool"], "input": c["input"]}
            for c in calls
        ]
        blocks = blocks or [{"type": "text", "text": text}]
        stop = "tool_use" if calls else "end_turn"
        message = {
            "id": "msg_" + uuid.uuid4().hex[:22],
            "type": "message",
            "role": "assistant",
            "model": body.get("model"),
            "content": blocks,
            "stop_reason": stop,
            "stop_sequence": None,
            "usage": {"input_tokens": 100, "output_tokens": 10},
        }
        if not body.get("stream"):
            return message
        events = [{"type": "message_start", "message": dict(message, content=[], stop_reason=None)}]
        for i, block in enumerate(blocks):
            if calls:
                start = dict(block, input={})
                delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
            else:
                start, delta = dict(block, text=""), {"type": "text_delta", "text": text}
            events += [
                {"type": "content_block_start", "index": i, "content_block": start},
                {"type": "content_block_delta", "index": i, "delta": delta},
                {"type": "content_block_stop", "index": i},
            ]
        return events + [
            {
                "type": "message_delta",
                "delta": {"stop_reason": stop},
                "usage": {"output_tokens": 10},
            },
            {"type": "message_stop"},
        ]

    def responses(self, body):
        items = body.get("input", [])
        for i, item in enumerate(items):
            if item.get("type", "").endswith("_output") and "call_id" in item:
                issued = next(
                    (j for j, x in enumerate(items) if x.get("call_id") == item["call_id"]), i
                )
                extra = [text_of(x.get("content")) for x in items[issued:]]
                self.told(
                    item["call_id"], text_of(item.get("output")), None, [t for t in extra if t]
                )
        prompt = "\n".join(text_of(x.get("content")) for x in items if x.get("role") != "assistant")
        names = []
        for tool in (body.get("tools") or []) + [t for x in items for t in x.get("tools") or []]:
            inner = tool.get("tools")
            names += (
                [tool["name"] + "." + t["name"] for t in inner]
                if inner
                else [tool.get("name", tool["type"])]
            )
        calls, text = self.step(prompt, names, "call_")
        out = []
        for call in calls:
            namespace, _, name = call["tool"].rpartition(".")
            item = {
                "call_id": call["id"],
                "name": name,
                **({"namespace": namespace} if namespace else {}),
            }
            if isinstance(call["input"], str):  # free-form tools such as apply_patch
                out.append(dict(item, type="custom_tool_call", input=call["input"]))
            else:
                out.append(dict(item, type="function_call", arguments=json.dumps(call["input"])))
        out = out or [
            {
                "type": "message",
                "role": "assistant",
                "id": "msg_" + uuid.uuid4().hex[:22],
                "content": [{"type": "output_text", "text": text}],
            }
        ]
        response = {"id": "resp_" + uuid.uuid4().hex[:22]}
        done = dict(response, status="completed", output=out)  # Copilot reads the items from here
        usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
        return (
            [{"type": "response.created", "response": response}]
            + [{"type": "response.output_item.done", "item": item} for item in out]
            + [{"type": "response.completed", "response": dict(done, usage=usage)}]
        )

    def chat(self, body):
        messages = body.get("messages", [])
        for i, msg in enumerate(messages):
            if msg["role"] == "tool":
                issued = max(j for j in range(i) if messages[j]["role"] == "assistant")
                later = messages[issued + 1:]
                extra = [text_of(m["content"]) for m in later if m["role"] != "tool"]
                self.told(msg["tool_call_id"], text_of(msg["content"]), None, extra)
        prompt = "\n".join(text_of(m["content"]) for m in messages if m["role"] == "user")
        names = [t[t["type"]]["name"] for t in body.get("tools") or []]
        calls, text = self.step(prompt, names, "call_")
        message = {"role": "assistant", "content": text}
        if calls:
            message["tool_calls"] = [
                {
                    "index": i,
                    "id": c["id"],
                    "type": "function",
                    "function": {"name": c["tool"], "arguments": json.dumps(c["input"])},
                }
                for i, c in enumerate(calls)
            ]
        head = {"id": "chatcmpl-" + uuid.uuid4().hex[:22], "created": 1, "model": body.get("model")}
        end = {"index": 0, "finish_reason": "tool_calls" if calls else "stop"}
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        if not body.get("stream"):
            choices = [dict(end, message=message)]
            return dict(head, object="chat.completion", choices=choices, usage=usage)
        head["object"] = "chat.completion.chunk"
        return [
            dict(head, choices=[{"index": 0, "delta": message, "finish_reason": None}]),
            dict(head, choices=[dict(end, delta={})], usage=usage),
            "[DONE]",
        ]

    def gemini(self, body, stream):
        parts = [p for c in body.get("contents", []) if c.get("role") == "user" for p in c["parts"]]
        for i, part in enumerate(parts):
            if result := part.get("functionResponse"):
                answer = result["response"]
                self.told(
                    result.get("id", "").rpartition("__")[2],  # the client may prefix the tool name
                    text_of(answer.get("error") or answer.get("output")) or json.dumps(answer),
                    "error" in answer,
                    [p["text"] for p in parts[i:] if "text" in p],
                )
        tools = body.get("tools", [])
        names = [f["name"] for t in tools for f in t.get("functionDeclarations", [])]
        calls, text = self.step(text_of(parts), names, "call_")
        out = [
            {"functionCall": {"id": c["id"], "name": c["tool"], "args": c["input"]}} for c in calls
        ]
        content = {"role": "model", "parts": out or [{"text": text}]}
        reply = {
            "candidates": [{"index": 0, "content": content, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 100, "totalTokenCount": 110},
        }
        return [reply] if stream else reply


def sse(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def serve(model):
    """Serve `model` on a free loopback port from a daemon thread; return the base URL."""

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def reply(self, answer, status=200):
            stream = isinstance(answer, list)
            data = ("".join(map(sse, answer)) if stream else json.dumps(answer)).encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/event-stream" if stream else "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def do_GET(self):  # /page is there for the web-fetch tools
            self.reply({"page": "RIG-PAGE"}) if self.path == "/page" else self.reply({}, 404)

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            path = self.path.split("?")[0]
            model.log(path, body)
            if path.endswith("/count_tokens"):
                self.reply({"input_tokens": 100})
            elif path.endswith("/messages"):
                self.reply(model.anthropic(body))
            elif path.endswith("/responses"):
                self.reply(model.responses(body))
            elif path.endswith("/chat/completions"):
                self.reply(model.chat(body))
            elif path.endswith((":generateContent", ":streamGenerateContent")):
                self.reply(model.gemini(body, ":stream" in path))
            elif path.endswith(":countTokens"):
                self.reply({"totalTokens": 100})
            else:
                self.reply({}, 404)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # a client that exits mid-reply is normal
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_address[1]}"
