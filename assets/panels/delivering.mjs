// The Export menu's dialogs. One is `hidden` while it is closed, so that its card is not worked on.
import { workSoon } from "../core/background.mjs";
import { byId } from "../core/dom.mjs";
import { live, onAnswer } from "../core/live.mjs";
import { setExtras } from "./cards.mjs";

function open(dialog) {
  const { title = "", words = "" } = live.answer.state.analysis;
  byId("report-title").value = title;
  byId("report-words").value = words;
  dialog.hidden = false;
  dialog.showModal();
  workSoon(0);
}

export function start() {
  addEventListener("click", ({ target }) => {
    const opener = target.closest("#export [data-opens]");
    if (opener && live.answer) open(byId(opener.dataset.opens));
    target.closest(".delivering .ending button")?.closest("dialog").close();
  });
  for (const dialog of [byId("opening"), byId("typing")]) {
    dialog.addEventListener("close", () => {
      dialog.hidden = true;
    });
  }
  byId("typing").addEventListener("change", ({ target }) =>
    setExtras({ questions: Number(target.value) }),
  );
  onAnswer((_, isNewTable) => isNewTable && setExtras({ questions: null }));
}
