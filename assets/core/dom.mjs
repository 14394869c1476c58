// Small ways to change the page. Text only ever goes in as text.

/** @param {string} id */
export const byId = (id) => /** @type {Part} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Writing a value that is already there would still cost a layout.
export function set(target, property, value) {
  if (target[property] !== value) target[property] = value;
}

/**
 * @param {Node} target
 * @param {string} text
 */
export function write(target, text) {
  const old = target.firstChild;
  // Replacing the node would restyle whatever has a rule with :has() or :empty around it.
  if (text && old instanceof Text && !old.nextSibling) set(old, "data", text);
  else set(target, "textContent", text);
}

/**
 * @param {number} number
 * @param {HTMLElement} target
 */
export function badge(number, target = element("span", "badge")) {
  set(target.dataset, "segment", String(number));
  write(target, String(number));
  return target;
}

/**
 * One child for each item, reusing those that exist.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {() => Element} make
 * @param {(child: any, item: Item) => void} update
 */
export function fill(parent, items, make, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  for (const [at, item] of items.entries())
    update(parent.children[at] ?? parent.appendChild(make()), item);
}
