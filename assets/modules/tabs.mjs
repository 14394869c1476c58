// Shows the tab that the address names. The controls stay.
import { byId } from "./dom.mjs";
import { repaint } from "./frames.mjs";

const listeners = [];
export const onTab = (listener) => listeners.push(listener);
export const isShowing = (tab) => !byId(tab).hidden;

function show() {
  const links = [...byId("tabs").children];
  const current = links.find((link) => link.pathname === location.pathname) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(link.dataset.tab).hidden = link !== current;
  }
  for (const listener of listeners) listener();
  repaint();
}

export function goTo(tab) {
  history.pushState(null, "", byId("tabs").querySelector(`[data-tab=${tab}]`).href);
  show();
}

export function start() {
  byId("tabs").addEventListener("click", (event) => {
    if (!event.target.dataset.tab) return;
    event.preventDefault();
    goTo(event.target.dataset.tab);
  });
  addEventListener("popstate", show);
  show();
}
