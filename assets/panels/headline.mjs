import { byId, set, write } from "../core/dom.mjs";
import { undos } from "../core/kept.mjs";
import { onAnswer, undo } from "../core/live.mjs";

export function start() {
  byId("undo").addEventListener("click", undo);
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
    if (!isUndo || event.target.dataset.typing || event.target.type === "search") return;
    event.preventDefault();
    undo();
  });
  onAnswer(({ headline }) => {
    write(byId("moved-count"), headline.count);
    write(byId("moved-of"), headline.of);
    write(byId("moved-detail"), headline.detail);
    set(byId("moved-detail"), "title", headline.detail);
    // Not `disabled`, which would drop the keyboard's place.
    set(byId("undo"), "ariaDisabled", String(!undos.length));
    for (const id of ["reset", "pin"]) set(byId(id), "ariaDisabled", String(!headline.changed));
  });
}
