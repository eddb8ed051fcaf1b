// Turns taps, typing, drops and keys into messages for Python. The markup says what each does:
//
//   data-do, data-args   a button, checkbox or form that runs an action or a command
//   data-as              the argument that such a checkbox gives, if not `checked`
//   data-query           a form whose fields are the route's query
//   data-live            a form that Python answers as one types
//   data-sticky          a form that keeps what was entered after it is sent
//   data-fill            a button that completes a field
//   data-top             a link within a screen that leads to its top
//   data-slot, data-move a place in the plan, and the handle of the meal in it
import { fill } from "./effects.js";
import { revert, unsent } from "./paint.js";

const argumentsOf = (element) => JSON.parse(element?.dataset.args ?? "{}");
const fieldsOf = (form) => [...new FormData(form)].filter(([, value]) => typeof value === "string");
const stateOf = (control) => `${control.value} ${control.checked}`;

export function listen(send) {
  const act = (name, args, { fields = [], ...rest } = {}) =>
    send({ type: "act", name, arguments: args, fields }, rest);
  const on = (type, selector, handle) =>
    addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  on("click", "button[type=button][data-do]", (button) =>
    act(button.dataset.do, argumentsOf(button), { busy: button }),
  );
  on("click", "[data-top]", () => scrollTo(0, 0));
  on("click", "[data-bookmarklet]", (_, event) => event.preventDefault());
  on("click", "[data-fill]", (button) => {
    fill({ id: button.dataset.fill, value: button.value });
    document.getElementById(button.dataset.fill).focus();
  });
  on("change", "[type=checkbox][data-do]", (box) => {
    const { checked } = box;
    const args = { ...argumentsOf(box), [box.dataset.as ?? "checked"]: checked };
    act(box.dataset.do, args, { sent: () => settle(box, checked) });
  });
  on("submit", "form", (form, event) => {
    event.preventDefault();
    if (form.matches("[data-query]")) return query(form);
    const { submitter } = event;
    const entered = [...form.elements].map((control) => [control, stateOf(control)]);
    // An agent that filled in a declarative form is waiting to hear what the person did with it.
    let answer;
    if (event.agentInvoked) event.respondWith(new Promise((resolve) => (answer = resolve)));
    const sent = ({ failed, reply }) => {
      answer?.(reply);
      if (failed || form.matches("[data-sticky]")) return;
      // What has been typed since is the start of the next entry.
      for (const [control, state] of entered) if (stateOf(control) === state) revert(control);
    };
    const args = { ...argumentsOf(form), ...argumentsOf(submitter) };
    const name = submitter?.dataset.do ?? form.dataset.do;
    act(name, args, { fields: fieldsOf(form), busy: submitter, sent });
  });
  on("input", "input:not([type=file]), select, textarea", (control) => {
    const { form } = control;
    unsent.add(control);
    if (form?.matches("[data-query]")) query(form);
    if (form?.matches("[data-live]")) send({ type: "draft", form: form.id, fields: fieldsOf(form) });
  });
  on("focusin", "[list=foods]", () => send({ type: "foods" }));

  function query(form) {
    const fields = new URLSearchParams(fieldsOf(form).filter(([, value]) => value.trim()));
    const path = location.hash.split("?")[0] || "#/";
    history.replaceState(null, "", fields.size ? `${path}?${fields}` : path);
    send({ type: "visit", fragment: location.hash });
  }

  async function open(input, files) {
    const read = async (file) => {
      const data = file.size > input.dataset.most ? new ArrayBuffer() : await file.arrayBuffer();
      return { name: file.name, size: file.size, data };
    };
    const opened = await Promise.all([...files].map(read));
    input.value = "";
    if (opened.length) act(input.dataset.do, {}, { files: opened });
  }
  on("change", "[type=file]", (input) => open(input, input.files));

  let dragged;
  const move = (from, to) => {
    const [day, meal] = from.dataset.slot.split("/");
    const [moveTo, moveToMeal] = to.dataset.slot.split("/");
    if (from !== to) act("update-meal", { day, meal, moveTo, moveToMeal });
  };
  const dropTarget = ({ target, dataTransfer }) =>
    dataTransfer.types.includes("Files")
      ? document.querySelector("[type=file]")
      : dragged && target.closest?.("[data-slot]");
  on("dragstart", "[data-slot]", (slot) => (dragged = slot));
  addEventListener("dragend", () => (dragged = null));
  addEventListener("dragover", (event) => dropTarget(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const target = dropTarget(event);
    if (!target) return;
    event.preventDefault();
    if (target.matches("[type=file]")) open(target, event.dataTransfer.files);
    else move(dragged, target);
  });
  on("keydown", "[data-move]", (handle, event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const from = handle.closest("[data-slot]");
    const slots = [...document.querySelectorAll("[data-slot]")];
    move(from, slots[slots.indexOf(from) + step] ?? from);
  });
}

/** A tick shows at once, and follows Python again unless it was changed while it waited. */
function settle(box, checked) {
  if (box.checked === checked) revert(box);
}
