// Shows the tab that the address names. The controls stay.
import { byId } from "./dom.mjs";
import { live } from "./live.mjs";

const listeners = [];
const editionSeen = new Map();
export const onTab = (listener) => listeners.push(listener);
export const isShowing = (tab) => !byId(tab).hidden;

export const wantedLesson = () =>
  location.pathname.endsWith("/learn") ? new URLSearchParams(location.search).get("lesson") : null;

const linkTo = (tab) => byId("tabs").querySelector(`[data-tab=${tab}]`);

function show() {
  const links = [...byId("tabs").querySelectorAll("a")];
  const current = links.find((link) => link.pathname === location.pathname) ?? linkTo("explore");
  // A lesson plays on Explore's own plots.
  const tab = wantedLesson() ? "explore" : current.dataset.tab;
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(link.dataset.tab).hidden = link.dataset.tab !== tab;
  }
  // The browser would keep its place among the old table's panels.
  if (editionSeen.get(tab) !== live.answer?.edition) byId(tab).scrollTop = 0;
  editionSeen.set(tab, live.answer?.edition);
  for (const listener of listeners) listener();
  document.dispatchEvent(new Event("unsettled"));
}

function visit(address) {
  history.pushState(null, "", address);
  show();
}

export const goTo = (tab, query = "") => visit(linkTo(tab).href + query);

export function start() {
  byId("page").addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    visit(link.href);
  });
  addEventListener("popstate", show);
  show();
}
