"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const nodesOf = (type) => data.nodes.filter((node) => node.type === type);

// The one way into the page. A child that is a string becomes text, never markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

const quiet = (...children) => make("p", "quiet", ...children);
const tag = (text, tone = text) => make("span", `tag ${/^[a-z]+$/.test(tone) ? tone : ""}`, text);
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part));
const row = (label, ...children) => make("div", "row", tag(label), make("div", "", ...children));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    groups.has(keyOf(item)) ? groups.get(keyOf(item)).push(item) : groups.set(keyOf(item), [item]);
  }
  return groups;
}

// Shows the first few items, and a button for more.
function list(items, render, step) {
  const box = make("div", "");
  const more = make("button", "more");
  let shown = 0;
  more.onclick = () => {
    more.before(...items.slice(shown, (shown = 2 * shown + step)).map(render));
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  box.append(more);
  more.onclick();
  return box;
}

function showScore({scores, findings}) {
  if (scores.overall === null) {
    byId("scores").append(quiet("No score: this folder has no set-up for any agent."));
    return;
  }
  const entries = Object.entries({overall: scores.overall, ...scores.categories});
  byId("scores").append(...entries.map(([name, score]) => {
    const bar = make("div", "");
    bar.style.width = `${score}%`;
    return make("div", score >= 90 ? "good" : score >= 70 ? "fair" : "bad",
        make("h3", "", name[0].toUpperCase() + name.slice(1).replace("_", " ")),
        make("b", "", score), make("div", "meter", bar));
  }));
  byId("findings").append(findings.length === 0 ? quiet("No findings.") : list(findings, (it) =>
    row(it.severity, withCode(it.message), quiet(
        make("code", "", `${it.file}:${it.line}`), ` · ${it.node} · Fix: `, withCode(it.fix))), 6));
}

// With a `fault`, it is marked as not wired.
function part(name, fault, tone, ...details) {
  return make("div", fault ? "part unwired" : "part", fault && tag(fault, tone), name, ...details);
}

function hostPart(host) {
  const gaps = host.gets_through.map((gap) => quiet(make("code", "", gap.call)));
  return part(host.title, host.fault && "not wired", "bad",
      quiet(`Stops ${host.stopped} of ${host.attempted} known-bad calls`),
      host.fault && quiet(withCode(host.fault)),
      gaps.length > 0 && make("details", "", make("summary", "quiet", "What gets through"), gaps));
}

function seatPart(seat, isGuarded) {
  const isUnrouted = data.assessment.findings.some(
      (it) => it.check === "routing" && it.message.includes("`" + seat.label + "`"));
  const gates = Object.entries(data.gates.answered_by)
      .filter(([, gate]) => gate.seats.includes(seat.label)).map(([name]) => name);
  const fault = seat.disabled ? "parked" : !isGuarded ? "not wired" : isUnrouted && "not routed";
  return part(seat.label, fault, seat.disabled ? "none" : "bad",
      quiet([seat.meta.model, ...gates].filter(Boolean).join(" · ")));
}

function drawWires(wires) {
  const frame = byId("circuit").getBoundingClientRect();
  byId("wires").replaceChildren(...wires.map((ends) => {
    const [from, to] = ends.map((end) => end.getBoundingClientRect());
    const [x1, x2] = [from.right - frame.left, to.left - frame.left];
    const [y1, y2] = [from, to].map((box) => box.top + box.height / 2 - frame.top);
    const path = document.createElementNS(byId("wires").namespaceURI, "path");
    path.setAttribute("d", `M${x1} ${y1}C${x1 + 36} ${y1} ${x2 - 36} ${y2} ${x2} ${y2}`);
    return path;
  }));
}

function showWiring({hosts}) {
  const hostParts = new Map(
      hosts.filter((host) => host.in_use).map((host) => [host.host, hostPart(host)]));
  const unused = hosts.filter((host) => !host.in_use).map((host) => host.title);
  const wires = [];
  const hooks = nodesOf("hook").sort((a, b) => a.disabled - b.disabled);
  for (const hook of hooks) {
    const from = [...hostParts.keys()].filter((host) => hook.meta.pack
      ? data.packs_by_host[host].includes(hook.label) : host === "claude" && hook.meta.registered);
    const fault = hook.disabled ? "off" : from.length === 0 && "not wired";
    const box = part(hook.meta.pack ? hook.label : hook.file.split("/").pop(), fault,
        hook.disabled ? "none" : "bad",
        !fault && tag(from.join(", "), "good"));
    box.title = hook.meta.description ?? hook.file;
    byId("packs").append(box);
    wires.push(...from.map((host) => [hostParts.get(host), box]));
    wires.push(...(fault ? [] : [[box, byId("seats")]]));
  }
  const isGuarded = wires.length > 0;
  byId("hosts").append(...hostParts.values());
  if (unused.length > 0) {
    byId("hosts").append(quiet(`Not in use: ${unused.join(", ")}`));
  }
  byId("seats").append(part("Main conversation", !isGuarded && "not wired", "bad"),
      ...nodesOf("agent").map((seat) => seatPart(seat, isGuarded)));
  byId("seats").tabIndex = byId("seats").scrollHeight > byId("seats").clientHeight ? 0 : -1;
  new ResizeObserver(() => drawWires(wires)).observe(byId("circuit"));
  byId("circuit").addEventListener("toggle", () => drawWires(wires), true);
}

// A count for each day or, over a long time, for each run of days.
function countsOverTime(tallies, first, last) {
  const dayOf = (text) => Date.parse(text) / 86400000;
  const days = Math.max(dayOf(last) - dayOf(first) + 1, 1) || 1;
  const counts = Array(Math.min(days, 60)).fill(0);
  for (const {day, count} of tallies) {
    counts[Math.floor((dayOf(day) - dayOf(first)) * counts.length / days) || 0] += count;
  }
  return counts;
}

function bars(counts, highest, verdict) {
  return make("span", `days ${verdict.replace(/\W/g, "")}`, counts.map((count) => {
    const bar = make("span", "");
    bar.style.height = `${count && Math.max(12, 100 * count / highest)}%`;
    bar.title = count;
    return bar;
  }));
}

function showDecisions({latest, tallies, error}) {
  const total = (items) => items.reduce((sum, it) => sum + it.count, 0);
  let chosen = null;
  const filter = () => {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const found = latest.filter((it) => (chosen ?? it.rule) === it.rule &&
        words.every((word) => Object.values(it).join(" ").toLowerCase().includes(word)));
    byId("found").textContent = error || (latest.length === 0 ? "Nothing has been stopped yet."
      : `${found.length} of ${total(tallies) > latest.length ? "the latest " : ""}${latest.length}`);
    byId("log").replaceChildren(list(found, (it) => row(it.verdict, make("code", "", it.call),
        quiet(`${it.time.replace("T", " ").replace("Z", "")} · ${it.rule} · ${it.seat}`)), 10));
    for (const button of byId("rules").querySelectorAll("button.rule")) {
      button.setAttribute("aria-pressed", button.value === chosen);
    }
  };
  if (tallies.length > 0) {
    const last = [data.time.slice(0, 10), tallies.at(-1).day].sort()[1];
    const monthAgo = new Date(Date.parse(data.time) - 29 * 86400000).toISOString().slice(0, 10);
    const first = [monthAgo, tallies[0].day].sort()[0];
    const rules = [...groupBy(tallies, (it) => it.rule)].sort((a, b) => total(b[1]) - total(a[1]));
    const counts = rules.map(([, its]) => countsOverTime(its, first, last));
    const highest = Math.max(...counts.flat());
    byId("rules").append(
        make("div", "rule quiet", make("span", "", "Rule"),
            make("span", "span", make("span", "", first), make("span", "", last)),
            make("span", "", "Calls")),
        ...rules.map(([rule, its], i) => {
          const button = make("button", "rule", make("code", "", rule),
              bars(counts[i], highest, its[0].verdict), make("span", "", total(its)));
          button.value = rule;
          button.onclick = () => {
            chosen = chosen === rule ? null : rule;
            filter();
          };
          return button;
        }));
  }
  byId("search").oninput = filter;
  filter();
}

function showGates({status, answered_by: answeredBy, error}) {
  const seats = nodesOf("agent").map((seat) => seat.label);
  const rows = status.flatMap((it) => {
    const gate = answeredBy[it.gate] ?? {seats: []};
    const by = gate.command || gate.seats.filter((seat) => seats.includes(seat)).join(", ");
    const cited = it.line ? `ledger line ${it.line} · ${it.time ?? ""}` : "no result on this content";
    return by || it.line ? [row(it.result, it.gate, quiet(by && `${by} · `, cited))] : [];
  });
  byId("gate-list").append(...(rows.length ? rows : [quiet(error || "No gate is in use.")]));
}

function showBoard() {
  const states = ["Planned", "Active", "Blocked", "Pending", "Done"];
  const groups = groupBy(nodesOf("task"), (task) => states.find(
      (state) => task.meta.status?.toLowerCase().includes(state.toLowerCase())) ?? "No status");
  const card = ({label, meta}) => make("div", "part", meta.title?.replace(`${label}: `, ""),
      quiet([label, meta.owner, meta.priority].filter(Boolean).join(" · ")));
  const columns = [...new Set([...states, ...groups.keys()])].map((state) => {
    const tasks = groups.get(state) ?? [];
    return make("div", "", make("h3", "", `${state} (${tasks.length})`), list(tasks, card, 8));
  });
  byId("columns").append(...(groups.size ? columns : [quiet("There are no tasks.")]));
}

document.title = `${data.assessment.root}: harness`;
byId("project").textContent = data.assessment.root;
byId("made").textContent = `Its harness on ${data.time.slice(0, 16).replace("T", " at ")} UTC`;
showScore(data.assessment);
showWiring(data.assessment);
showDecisions(data.decisions);
showGates(data.gates);
showBoard();
