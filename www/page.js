// The page's shell. It runs before Python does: it shows the last view, lists the tools, and keeps
// whatever happens meanwhile in order. It holds no rule of the product.
import { listen } from "./controls.js";
import { countDown } from "./countdown.js";
import { carryOut, stayAwake } from "./effects.js";
import { recall, rememberSoon } from "./last-view.js";
import { paint, paintFirst, revert } from "./paint.js";
import { followSwitch, partnerUrl, withPartner } from "./partner.js";
import { ROOT_KEY, inTurn, openQueue, revision, storageBlocked } from "./turns.js";

const app = document.getElementById("app");
const state = document.documentElement.dataset;
const context = document.modelContext;
const tools = JSON.parse(document.getElementById("tools").textContent);
const standIns = new AbortController();
const handlers = {};
const newest = {};
const failed = new Promise((resolve) => {
  addEventListener("pantrypilot:failed", ({ detail }) => {
    resolve({ error: `PantryPilot could not start: ${detail}` });
  });
});
// Safari has no idle callback.
const whenIdle = window.requestIdleCallback ?? ((work) => setTimeout(work, 20));
let python;
let paintedRevision;

function repaint() {
  const first = !state.ready;
  const moved = paint(python.render());
  if (moved && !first) {
    scrollTo(0, 0);
    app.querySelector("main").focus({ preventScroll: true });
  }
  app.inert = false;
  delete state.stale;
  state.ready = "true";
  // Safari in particular clears the storage of a site that has not asked to keep it.
  if (!first && paintedRevision !== revision()) askToPersist();
  paintedRevision = revision();
  rememberSoon();
  followSwitch();
  countDown(refresh);
  stayAwake();
}

let askToPersist = () => {
  askToPersist = () => {};
  navigator.storage?.persist?.();
};

/** `busy` is the control that shows it is waiting, and `sent` runs just before the repaint. */
function send(event, { files, busy, sent } = {}) {
  // Only the latest state of a form being typed in matters. Actions are never dropped.
  const kind = event.type === "act" ? null : `${event.type} ${event.form}`;
  newest[kind] = event;
  busy?.setAttribute("aria-busy", "true");
  return inTurn(async () => {
    if (kind && newest[kind] !== event && state.ready) return;
    const effects = JSON.parse(python.handle(JSON.stringify(event), files));
    busy?.removeAttribute("aria-busy");
    sent?.(effects);
    // A declarative tool's reply must leave before its form does, or the call is cancelled.
    if (effects.reply) await new Promise((resolve) => setTimeout(resolve));
    if (effects.goto) python.handle(JSON.stringify({ type: "visit", fragment: effects.goto }));
    // Calls that came while Python loaded need not wait for the first paint.
    if (event.type !== "open") repaint();
    carryOut(effects);
    if (effects.next) setTimeout(send, 0, { type: "act", name: effects.next, arguments: {}, fields: [] });
  });
}

function visit() {
  // The fields of a search follow the address, when it is Back or a link that changed it.
  const sent = () => app.querySelectorAll("[data-query] [name]").forEach(revert);
  send({ type: "visit", fragment: location.hash }, state.ready ? { sent } : {});
}

function register(tool, options) {
  // Where a stand-in cannot be withdrawn, it goes on forwarding.
  Promise.try(() => context.registerTool(tool, options)).catch(console.warn);
}

function call(name, input) {
  const { handler, shows } = handlers[name];
  const result = JSON.parse(handler(JSON.stringify(input ?? {})));
  if (shows) repaint();
  return result;
}

window.pantrypilot = {
  surroundings: () =>
    JSON.stringify({
      address: location.origin + location.pathname,
      webmcp: Boolean(context),
      storage_blocked: storageBlocked,
      partner_url: partnerUrl,
    }),
  retireStandIns() {
    standIns.abort();
    return tools;
  },
  /** `shows` is whether a call can change what is on screen. */
  inTurn({ name }, handler, shows) {
    handlers[name] = { handler, shows };
    return (input) => inTurn(() => call(name, input));
  },
  register: withPartner(register),
  /** Resolves once all that is queued has been done. */
  idle: () => inTurn(() => {}),
  connect(handle, render, warmUp) {
    python = { handle, render };
    openQueue();
    refresh();
    const step = () => (warmUp() ? whenIdle(step) : (state.warm = "true"));
    inTurn(() => setTimeout(whenIdle, 200, step));
  },
};

const last = recall();
if (last) {
  history.replaceState(null, "", last.hash);
  paintFirst(last.html);
  // Another day's view can be read, but must not pass for today's or be acted on.
  app.inert = !last.current;
  if (!last.current) state.stale = "true";
}
send({ type: "open", fragment: location.hash });
for (const tool of context ? tools : []) {
  const execute = (input) => Promise.race([inTurn(() => call(tool.name, input)), failed]);
  register({ ...tool, execute }, { signal: standIns.signal });
}
listen(send);

const refresh = () => send({ type: "refresh" });
addEventListener("hashchange", visit);
addEventListener("storage", ({ key }) => (key === ROOT_KEY || key === null) && refresh());
document.addEventListener("visibilitychange", () => (document.hidden ? stayAwake() : refresh()));
// On the minute, so that midnight moves the day on.
(function everyMinute() {
  setTimeout(() => (refresh(), everyMinute()), 60_000 - (Date.now() % 60_000) + 50);
})();
