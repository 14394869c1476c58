import { byId, set, write } from "./dom.mjs";

/**
 * @param {string} text
 * @param {{label: string, act: () => void}} [offer] a button beside it
 */
export function showMessage(text, offer) {
  write(byId("message-offer"), offer?.label ?? "");
  set(byId("message-offer"), "hidden", !offer);
  byId("message-offer").onclick = offer?.act ?? null;
  write(byId("message-text"), text);
  set(byId("message").dataset, "shown", String(Boolean(text)));
}

export const clearMessage = () => showMessage("");

export function start() {
  byId("dismiss").addEventListener("click", clearMessage);
}
