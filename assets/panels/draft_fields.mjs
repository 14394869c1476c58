// Draws the fields of page_state/drafts/form.py, and reads their answers back.
import { element } from "../core/dom.mjs";

function ticks({ name, label, choices, values }) {
  const boxes = choices.map(([value, shown]) => {
    const settings = { type: "checkbox", name, value, checked: values.includes(value) };
    return element("label", "", Object.assign(element("input"), settings), shown);
  });
  if (!label) return element("div", "tick", ...boxes);
  return element("fieldset", "", element("legend", "", label), element("div", "", ...boxes));
}

function field(described) {
  const { name, label, control, choices, values, example } = described;
  if (control === "ticks") return ticks(described);
  const made =
    control === "select"
      ? element("select", "", ...choices.map(([value, shown]) => new Option(shown, value)))
      : Object.assign(element("input"), { type: control, inputMode: "text", placeholder: example });
  return element("label", "", label, Object.assign(made, { name, value: values[0] }));
}

export function drawFields(parent, fields) {
  const focused = parent.querySelector(":focus")?.name;
  parent.replaceChildren(...fields.map(field));
  if (focused) parent.querySelector(`[name="${focused}"]`)?.focus();
}

export function answersIn(parent) {
  const answers = {};
  for (const { name, type, checked, value } of parent.querySelectorAll("[name]")) {
    answers[name] ??= [];
    if (type !== "checkbox" || checked) answers[name].push(value);
  }
  return answers;
}

// A click with Shift gives every box since the last one clicked the same state.
export function tickRuns(parent) {
  let last = null;
  parent.addEventListener("click", ({ target, shiftKey }) => {
    if (target.type !== "checkbox") return;
    const boxes = [...parent.querySelectorAll(`[name="${target.name}"]`)];
    const ends = [boxes.indexOf(last), boxes.indexOf(target)];
    if (shiftKey && ends[0] >= 0)
      for (const box of boxes.slice(Math.min(...ends), Math.max(...ends) + 1))
        box.checked = target.checked;
    last = target;
  });
}
