// What Python can ask of the browser, besides a repaint.
import { unsent } from "./paint.js";

export function fill({ id, value }) {
  const field = document.getElementById(id);
  field.value = value;
  unsent.add(field);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function download({ name, type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function suggest(names) {
  document.getElementById("foods")?.remove();
  const list = Object.assign(document.createElement("datalist"), { id: "foods" });
  list.append(...names.map((name) => new Option(name)));
  document.body.append(list);
}

const copy = (text) => navigator.clipboard.writeText(text);

const EFFECTS = {
  goto: (fragment) => (location.hash = fragment),
  replace: (fragment) => history.replaceState(null, "", fragment),
  print: () => setTimeout(print),
  // Closing the share sheet is no error.
  share: (text) => (navigator.share ? navigator.share({ text }).catch(() => {}) : copy(text)),
  show: (id) => document.getElementById(id)?.scrollIntoView({ block: "nearest" }),
  foods: suggest,
  copy,
  download,
  fill,
};

export function carryOut(effects) {
  for (const [name, value] of Object.entries(effects)) EFFECTS[name]?.(value);
}

let wakeLock;

/** Keeps the display on while the screen asks for it. */
export function stayAwake() {
  const wanted = !document.hidden && document.querySelector("main[data-awake]");
  if (wanted && !wakeLock) {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => {});
  } else if (!wanted && wakeLock) {
    wakeLock.then((lock) => lock?.release());
    wakeLock = null;
  }
}
