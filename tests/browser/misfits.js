// The texts within the selector that are cut, or that overlap another. Run by test_layout.py.
const [scope] = arguments;
const [faults, texts] = [[], []];
const isShown = (part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true });

function checkText(node) {
  const range = document.createRange();
  range.selectNode(node);
  const whole = range.getBoundingClientRect();
  for (let box = node.parentElement; box; box = box.parentElement) {
    const style = getComputedStyle(box);
    if (style.display === "contents") continue;
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const bounds = style.overflowX !== "visible" || box.matches("body, .button, .card, .controls");
    if (bounds && (whole.left < left - 0.5 || whole.right > right + 0.5)) faults.push(`cut: ${node.data}`);
    if (style.overflowY === "hidden" && whole.bottom > bottom + 3) faults.push(`cut below: ${node.data}`);
    // A list that scrolls hides its far rows by design.
    if (style.overflowY === "auto" && (whole.top < top || whole.bottom > bottom)) return;
  }
  for (const box of range.getClientRects()) texts.push({ node, words: node.data, box });
}

// A copy that holds one option takes the width that the option needs.
function checkList(list) {
  for (const option of list.closest(".settings") ? list.options : list.selectedOptions) {
    const copy = list.cloneNode();
    copy.append(option.cloneNode(true));
    Object.assign(copy.style, { position: "fixed", width: "auto", maxWidth: "none" });
    list.after(copy);
    const needed = copy.offsetWidth;
    copy.remove();
    if (needed > list.offsetWidth + 1) faults.push(`cut: ${option.text} (${needed} > ${list.offsetWidth})`);
  }
  texts.push({ node: list, words: list.value, box: list.getBoundingClientRect() });
}

for (const part of document.querySelectorAll(`:is(${scope}) :not(option)`)) {
  if (!isShown(part)) continue;
  if (part.matches("select")) checkList(part);
  for (const node of part.childNodes) if (node.nodeType === Node.TEXT_NODE && node.data.trim()) checkText(node);
}
for (const [at, one] of texts.entries()) {
  for (const other of texts.slice(at + 1)) {
    const shared = (from, to) => Math.min(one.box[to], other.box[to]) - Math.max(one.box[from], other.box[from]);
    if (one.node !== other.node && shared("left", "right") > 0.5 && shared("top", "bottom") > 4) {
      faults.push(`overlap: ${one.words} | ${other.words}`);
    }
  }
}
return [texts.length, [...new Set(faults)]];
