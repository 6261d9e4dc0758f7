export const Harness = async ({ directory, client }) => {
  const subagents = new Map(); // by the id of their sessions
  const started = new Set();
  const advice = new Map(); // by call: it can be shown only with the call's result

  const call = async (event, input, output) => {
    const payload = { cwd: directory, subagent: subagents.get(input.sessionID), input, output };
    const reply = await callHarness("opencode", event, directory, payload);
    if (reply.warning) {
      const body = { message: reply.warning, variant: "warning" };
      client.tui.showToast({ body }).catch(() => {});
    }
    return reply;
  };

  return {
    event: async ({ event }) => {
      const info = event.properties?.info;
      if (event.type === "session.created" && info?.parentID) {
        const session = subagents.get(info.parentID)?.session ?? info.parentID;
        subagents.set(info.id, { id: info.id, type: info.agent, session });
      }
    },

    "chat.message": async (input, output) => {
      if (subagents.has(input.sessionID)) return;
      const isFirst = !started.has(input.sessionID);
      started.add(input.sessionID);
      const start = isFirst ? await call("session.created", input, { source: "startup" }) : {};
      const reply = await call("chat.message", input, output);
      if (reply.deny && !reply.deny.startsWith(FAILED)) throw new Error(reply.deny);
      const note = joined(start.note, reply.note);
      const part = output.parts.findLast((it) => it.type === "text");
      if (note && part) part.text = joined(part.text, note);
    },

    "tool.execute.before": async (input, output) => {
      const reply = await call("tool.execute.before", input, output);
      if (reply.deny) throw new Error(reply.deny);
      if (reply.note) advice.set(input.callID, reply.note);
    },

    "tool.execute.after": async (input, output) => {
      const reply = await call("tool.execute.after", input, output);
      const note = joined(advice.get(input.callID), reply.note);
      advice.delete(input.callID);
      if (typeof output?.output === "string") {
        output.output = joined(reply.output ?? output.output, note);
      } else if (output?.content) {
        output.content = reply.output ?? output.content;
        if (note) output.content.push({ type: "text", text: note });
      }
    },
  };
};
