// Puts Python's HTML on screen without disturbing what a person is in the middle of.
import { Idiomorph } from "./idiomorph.js";

const app = document.getElementById("app");
/** Controls that hold something the person has entered and not yet sent. */
export const unsent = new WeakSet();
let painted = "";

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !unsent.has(old) && !old.isEqualNode(fresh),
  beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("details")),
};

/** In place of the splash, where there is nothing to preserve. */
export function paintFirst(html) {
  app.innerHTML = html;
  document.title = app.querySelector("main").dataset.title;
}

export function paint(html) {
  if (html === painted) return false;
  const focused = document.activeElement;
  const template = document.createElement("template");
  template.innerHTML = painted = html;
  const [old, fresh] = [app, template.content].map((root) => root.querySelector("main"));
  // Another screen shares nothing with this one, and must inherit no open panel or typing.
  const moved = old.id !== fresh.id;
  if (moved) for (const main of [old, fresh]) main.replaceWith(fresh.cloneNode());
  Idiomorph.morph(app, template.content, { morphStyle: "innerHTML", callbacks });
  if (moved) app.querySelector("main").replaceWith(fresh);
  document.title = app.querySelector("main").dataset.title;
  if (!focused.isConnected || document.activeElement !== focused) refocus(focused);
  return moved;
}

function refocus(lost) {
  const twin = lost.id && document.getElementById(lost.id);
  (twin || app.querySelector("main")).focus({ preventScroll: true });
}

/** Shows again what Python last painted in a control, dropping what was entered. */
export function revert(control) {
  unsent.delete(control);
  if (control.matches("select")) {
    for (const option of control.options) option.selected = option.defaultSelected;
  } else if (control.matches("[type=checkbox], [type=radio]")) {
    control.checked = control.defaultChecked;
  } else if (control.matches("input:not([type=hidden]), textarea")) {
    control.value = control.defaultValue;
  }
  painted = "";
}
