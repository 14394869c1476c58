// The header's menus close on Escape, and on any click but the one that opens them.
function closeAllBut(spared) {
  for (const menu of document.querySelectorAll(".dropdown[open]")) {
    if (menu === spared) continue;
    // The keyboard's place would be lost with the item that holds it.
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

export function start() {
  addEventListener("click", ({ target }) => closeAllBut(target.closest("summary")?.parentElement));
  addEventListener("keydown", ({ key }) => key === "Escape" && closeAllBut(null));
}
