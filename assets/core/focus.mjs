// What the user has singled out. The plots, the flows and the table all follow it.
import { repaint } from "./painting.mjs";

export const focus = {
  /** @type {[from: number, to: number] | null} */
  flow: null,
  picked: null, // a customer that was clicked
  hovered: null,
};

const listeners = [];
export const onFocus = (listener) => listeners.push(listener);

export function focusOn(changes) {
  Object.assign(focus, changes);
  for (const listener of listeners) listener(changes);
  repaint();
}
