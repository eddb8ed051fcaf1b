// Starts Python, and shows how far it has got or why it cannot.
import { keepOffline, reload } from "./release.js";

const boot = document.getElementById("boot");
const [progress, message, retry] = boot.children;

function showProgress(fraction) {
  if (boot.classList.contains("failed")) return;
  progress.value = fraction;
  const stage = fraction < 1 ? "Loading…" : "Starting…";
  // A screen reader speaks each time that the text is set.
  if (message.textContent !== stage) message.textContent = stage;
}

function causeOf(error) {
  const lines = String(error?.message ?? error).split("\n");
  // A Python error's message is its traceback, which names the exception's type near the end.
  return lines.findLast((line) => line.includes(`${error?.type}: `)) ?? lines[0];
}

function showFailure(error) {
  console.error(error);
  if (boot.classList.contains("failed")) return;
  const cause = causeOf(error);
  boot.classList.add("failed");
  message.textContent = `PantryPilot could not start. ${cause}`;
  progress.remove();
  retry.hidden = false;
  retry.addEventListener("click", reload);
  dispatchEvent(new CustomEvent("pantrypilot:failed", { detail: cause }));
}

// PyScript opens a database as it starts, and waits for ever if it cannot.
async function needStorage() {
  try {
    await indexedDB.databases?.();
  } catch {
    throw new Error("Storage is blocked for this site. Allow it to save data, then reload.");
  }
}

function runPyScript() {
  return new Promise((resolve, reject) => {
    addEventListener("py:done", resolve);
    import("./pyscript/core.js").then(({ hooks }) => {
      // It hands our script's exception to stderr, and then reports that the script is done.
      hooks.main.onReady.add(({ io }) => {
        io.stderr = (output) => (output instanceof Error ? reject(output) : console.error(output));
      });
    }, reject);
  });
}

// PyScript's own failures surface nowhere else, nor does Python's in painting the first view.
addEventListener("unhandledrejection", ({ reason }) => {
  const starting = !document.documentElement.dataset.ready;
  if (starting && /pyscript|pyodide/.test(reason?.stack)) showFailure(reason);
});

try {
  if (!window.WebAssembly) {
    throw new Error("It needs WebAssembly, which this browser lacks or has turned off.");
  }
  showProgress(0);
  const { startPyodide } = await import("./interpreter.js").catch(() => {
    throw new Error("A script did not download. Check the connection, then reload.");
  });
  await Promise.all([startPyodide(showProgress), runPyScript(), needStorage()]);
} catch (error) {
  showFailure(error);
}
// Only now, so that the worker finds its files in the browser's cache and competes for nothing.
keepOffline();
