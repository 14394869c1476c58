import { byId, set, write } from "./dom.mjs";

export function showMessage(text) {
  write(byId("message-text"), text);
  set(byId("message").dataset, "shown", String(Boolean(text)));
}

export const clearMessage = () => showMessage("");

export function start() {
  byId("dismiss").addEventListener("click", clearMessage);
}
