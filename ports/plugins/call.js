// It passes each event to `harness hook`, which decides everything.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const FAILED = "Blocked by harness.cannot-judge: harness is not installed, crashed or hung";

let hasWarned = false;

function afterError(error) {
  if (error.code !== "ENOENT" || !WARNING_IF_MISSING) {
    return { deny: `${FAILED} (${error.message}).` };
  }
  const reply = hasWarned ? {} : { warning: WARNING_IF_MISSING };
  hasWarned = true;
  return reply;
}

// Resolves to the hook's reply, or to `{deny}` with the reason. It never rejects.
function callHarness(host, event, cwd, payload) {
  return new Promise((resolve) => {
    const folders = [join(homedir(), ".local", "bin"), "/opt/homebrew/bin"];
    const PATH = [process.env.PATH, ...folders].join(delimiter);
    const child = spawn("harness", ["hook", "--host", host, "--event", event], {
      cwd,
      env: { ...process.env, PATH },
    });
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      resolve({ deny: `${FAILED} (no answer in 25 s).` });
    }, 25000);
    const end = (reply) => {
      clearTimeout(timer);
      resolve(reply);
    };
    let out = "";
    let err = "";
    child.on("error", (error) => end(afterError(error)));
    child.stdout.setEncoding("utf8").on("data", (text) => (out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (err += text));
    child.on("close", (status, signal) => {
      if (status === 2 && err.trim()) return end({ deny: err.trim() });
      if (status !== 0) return end({ deny: `${FAILED} (${signal ?? `exit ${status}`}).` });
      try {
        end({ ...JSON.parse(out || "{}") });
      } catch {
        end({ deny: `${FAILED} (its answer is no JSON).` });
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  }).catch(afterError);
}

const joined = (...texts) => texts.filter(Boolean).join("\n");
