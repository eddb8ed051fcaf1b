// The one queue. Taps, typing and tool calls take turns in order, across all tabs.
//
// A lock alone does not protect localStorage, because each tab reads its own cache of it. So each
// tab also holds a shared lock named for the revision it has seen, and waits until it has seen
// the newest.

export const ROOT_KEY = "pantrypilot:root";
const PROBE_KEY = "pantrypilot:probe";
const SEEN = "pantrypilot:revision:";
const PATIENCE_MS = 3000;

let open;
let queue = new Promise((resolve) => (open = resolve));
let held = { revision: 0, release() {} };

export const storageBlocked = (() => {
  try {
    // Some browsers block by allowing no space at all.
    if (localStorage.length) return false;
    localStorage.setItem(PROBE_KEY, "");
    localStorage.removeItem(PROBE_KEY);
    return false;
  } catch {
    return true;
  }
})();

export function revision() {
  const root = storageBlocked ? null : localStorage.getItem(ROOT_KEY);
  return Number(/"revision": ?(\d+)/.exec(root)?.[1] ?? 0);
}

/** Lets the queue run, once Python is there to do the work. */
export const openQueue = () => open();

export function inTurn(work) {
  const turn = queue.then(() =>
    // Pages served over plain http, other than from this machine, have no locks.
    navigator.locks && !storageBlocked
      ? navigator.locks.request("pantrypilot:turn", () => whileLocked(work))
      : work(),
  );
  queue = turn.catch(console.error);
  return turn;
}

async function whileLocked(work) {
  await catchUp();
  try {
    return work();
  } finally {
    await announce(revision());
  }
}

async function catchUp() {
  // Asked once: what a tab announced is still on its way after that tab has closed.
  const newest = await newestAnnounced();
  const deadline = performance.now() + PATIENCE_MS;
  while (newest > Math.max(revision(), held.revision) && performance.now() < deadline) {
    await nextStorageEvent();
  }
}

async function newestAnnounced() {
  const names = (await navigator.locks.query()).held.map((lock) => lock.name);
  const revisions = names.filter((name) => name.startsWith(SEEN));
  return Math.max(0, ...revisions.map((name) => Number(name.slice(SEEN.length))));
}

function nextStorageEvent() {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(100);
    signal.addEventListener("abort", resolve);
    addEventListener("storage", resolve, { signal });
  });
}

async function announce(seen) {
  if (seen === held.revision) return;
  const before = held;
  held = await new Promise((granted) => {
    const hold = () => new Promise((release) => granted({ revision: seen, release }));
    navigator.locks.request(SEEN + seen, { mode: "shared" }, hold);
  });
  before.release();
}
