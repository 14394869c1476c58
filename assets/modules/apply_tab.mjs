// The model and the later file that the Apply tab is about, and the SQL's settings.
import { extras } from "./background.mjs";
import { setExtras } from "./cards.mjs";
import { byId } from "./dom.mjs";
import { clearMessage } from "./messages.mjs";
import { goTo, isShowing } from "./tabs.mjs";

const KEPT = "commensura-attached";

function keep(changes) {
  setExtras(changes);
  sessionStorage.setItem(KEPT, JSON.stringify({ model: extras.model, later: extras.later }));
}

export function attached(what, key) {
  clearMessage();
  keep({ [what]: key });
  if (!isShowing("apply")) goTo("apply");
}

export const detach = () => keep({ model: "", later: "" });

export function start() {
  setExtras(JSON.parse(sessionStorage.getItem(KEPT)) ?? {});
  byId("apply").addEventListener("click", ({ target }) => target.id === "drop-model" && keep({ model: "" }));
  byId("dialect").addEventListener("change", ({ target }) => setExtras({ dialect: target.value }));
  byId("sql-table").addEventListener("change", ({ target }) => setExtras({ sqlTable: target.value }));
}
