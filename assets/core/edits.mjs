// Any control with data-edit sends that edit, for the data-column that it sits in.
import { byId, set } from "./dom.mjs";
import { edit } from "./live.mjs";

function send(control, value) {
  const column = control.closest("[data-column]")?.dataset.column;
  edit({ kind: control.dataset.edit, column, setting: control.dataset.setting, value });
}

// Puts Python's value in a control, unless the user is half-way through typing there.
export function show(control, value) {
  if (!control.dataset.typing) set(control, "value", String(value));
}

export function start() {
  const page = byId("page");
  page.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button[data-edit]");
    // The second click of a double one would act on a card that the first has outdated.
    if (detail > 1 && button?.closest("[data-card]")) return;
    if (button?.dataset.values) send(button, JSON.parse(button.dataset.values));
    else if (button) send(button, button.dataset.value ?? button.ariaPressed !== "true");
  });
  page.addEventListener("input", ({ target }) => {
    if (target.matches("input[inputmode]")) target.dataset.typing = "true";
  });
  page.addEventListener("focusin", ({ target }) => {
    if (target.matches("input[inputmode]")) target.select();
  });
  page.addEventListener("focusout", ({ target }) => delete target.dataset.typing);
  page.addEventListener("change", ({ target }) => {
    delete target.dataset.typing;
    if (target.dataset.edit)
      send(target, target.type === "checkbox" ? target.checked : target.value);
  });
}
