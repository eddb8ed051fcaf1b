// The last view, kept so that a return visit has something to read while Python loads.
import { revision, storageBlocked } from "./turns.js";

const KEY = `pantrypilot:view:${document.body.dataset.page}`;
// A cached view may use classes and icons that another release does not have.
const RELEASE = document.querySelector("link[rel=stylesheet]").href;
const MOST_CHARS = 120_000;
const today = () => new Date().toDateString();
let pending;
let seen;

export function recall() {
  try {
    const view = JSON.parse(localStorage.getItem(KEY));
    if (view.release !== RELEASE || (location.hash && location.hash !== view.hash)) return null;
    return { ...view, current: view.day === today() && view.revision === revision() };
  } catch {
    return null;
  }
}

export function rememberSoon() {
  clearTimeout(pending);
  pending = setTimeout(remember, 300);
  seen = { day: today(), revision: revision(), hash: location.hash };
}

function remember() {
  // A tab that slept through an erasure must not write back what it still shows.
  if (!seen || storageBlocked || seen.revision !== revision()) return;
  const copy = document.getElementById("app").cloneNode(true);
  // The grocer is loaded only on Python's word that the switch is still on.
  copy.querySelector("#partner")?.remove();
  // Answers to the last action will be gone when Python takes over, and must shift nothing then.
  copy.querySelectorAll(".toast, [data-passing]").forEach((answer) => answer.remove());
  const html = copy.innerHTML;
  try {
    localStorage.removeItem(KEY);
    if (html.length > MOST_CHARS || copy.querySelector("[data-fleeting]")) return;
    localStorage.setItem(KEY, JSON.stringify({ ...seen, release: RELEASE, html }));
  } catch {
    // The household's own data has first claim on the space.
  }
}

addEventListener("pagehide", remember);
