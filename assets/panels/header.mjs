import { byId, set, write } from "../core/dom.mjs";
import { kept } from "../core/kept.mjs";
import { forget, onAnswer, open, resume } from "../core/live.mjs";
import { switchTheme } from "../core/theme.mjs";
import { detach } from "./apply_tab.mjs";

/** @param {Answer} answer */
function drawFileMenu({ header }) {
  const [own] = kept.files;
  set(byId("use-sample"), "hidden", header.isSample);
  set(byId("use-own"), "hidden", !(header.isSample && own && !own.isGone));
  write(byId("use-own").lastChild, own ? `Go back to ${own.name}, as you left it` : "");
  set(byId("forget"), "hidden", header.isShipped && !own);
}

/** @param {Answer} answer */
function showTable({ header, table, edition, state }) {
  write(byId("table-name"), header.name);
  set(byId("table-name"), "title", header.name);
  write(byId("table-size"), header.size);
  set(byId("copy-link"), "hidden", !header.isShipped);
  Object.assign(byId("page").dataset, { ready: "true", shipped: String(header.isShipped) });
  window.dash_clientside.set_props("table-opened", {
    data: { table, edition, reading: state.analysis.reading },
  });
}

export function start() {
  byId("theme").addEventListener("click", switchTheme);
  byId("pick-file").addEventListener("click", () => byId("file").click());
  byId("use-sample").addEventListener("click", () => open("sample"));
  byId("use-own").addEventListener("click", () => resume(kept.files[0]));
  byId("forget").addEventListener("click", () => {
    detach();
    forget();
  });
  byId("invite")?.addEventListener("click", () => byId("invitation").showModal());
  byId("close-invitation")?.addEventListener("click", () => byId("invitation").close());
  onAnswer(drawFileMenu);
  onAnswer((answer, isNewTable) => isNewTable && showTable(answer));
}
