// Present: a lesson in large type, for a projector.
import { byId, set, write } from "../core/dom.mjs";
import { applyTheme, read, theme } from "../core/theme.mjs";

const flags = document.documentElement.dataset;

/** @param {boolean} on */
export function present(on) {
  set(flags, "presenting", String(on));
  write(byId("present"), on ? "Leave presenter" : "Present");
  applyTheme();
}

export const togglePresenting = () => present(flags.presenting !== "true");

export function start() {
  byId("present").addEventListener("click", togglePresenting);
  // The stylesheet's size follows the window, and what is drawn outside CSS must follow it too.
  addEventListener("resize", () => Number(read("size")) !== theme.size && applyTheme());
}
