// A menu closes on Escape, when the keyboard leaves it, and on any click but the one that opens it.
function closeAllBut(spared) {
  for (const menu of document.querySelectorAll(".dropdown[open]")) {
    if (menu === spared) continue;
    // The keyboard's place would be lost with the item that holds it.
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

export function start() {
  // Before the item acts, so that a dialog which it opens gives the keyboard back to the menu.
  const onClick = ({ target }) => closeAllBut(target.closest("summary")?.parentElement);
  addEventListener("click", onClick, { capture: true });
  addEventListener("focusin", ({ target }) => closeAllBut(target.closest?.(".dropdown")));
  addEventListener("keydown", ({ key }) => key === "Escape" && closeAllBut(null));
}
