export default function (pi) {
  const advice = new Map(); // by call: it can be shown only with the call's result
  let briefing;

  const call = async (event, ctx) => {
    const context = { cwd: ctx.cwd, hasUI: ctx.hasUI, session: ctx.sessionManager.getSessionId() };
    const reply = await callHarness("pi", event.type, ctx.cwd, { event, context });
    if (reply.warning && ctx.hasUI) ctx.ui.notify(reply.warning, "warning");
    return reply;
  };

  pi.on("session_start", async (event, ctx) => {
    briefing = (await call(event, ctx)).note;
  });

  pi.on("input", async ({ type, text }, ctx) => {
    const reply = await call({ type, text }, ctx);
    if (reply.deny && !reply.deny.startsWith(FAILED)) {
      if (ctx.hasUI) ctx.ui.notify(reply.deny, "error");
      else console.error(reply.deny);
      return { action: "handled" };
    }
    briefing = joined(briefing, reply.note);
  });

  pi.on("before_agent_start", () => {
    const content = briefing;
    briefing = undefined;
    if (content) return { message: { customType: "harness", content, display: false } };
  });

  pi.on("tool_call", async (event, ctx) => {
    const reply = await call(event, ctx);
    if (reply.deny) return { block: true, reason: reply.deny };
    if (reply.ask && !(await ctx.ui.confirm("harness", reply.ask))) {
      return { block: true, reason: joined(reply.ask, "The person said no.") };
    }
    if (reply.note) advice.set(event.toolCallId, reply.note);
  });

  pi.on("tool_result", async (event, ctx) => {
    const reply = await call(event, ctx);
    const note = joined(advice.get(event.toolCallId), reply.note);
    advice.delete(event.toolCallId);
    if (!reply.output && !note) return;
    const content = [...(reply.output ?? event.content)];
    if (note) content.push({ type: "text", text: note });
    // A script reads `structuredContent`, and its own result passes through here in turn.
    return { content, structuredContent: event.structuredContent };
  });
}
