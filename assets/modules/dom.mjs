// Small ways to change the page. Text only ever goes in as text.
export const byId = (id) => document.getElementById(id);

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

export const write = (target, text) => set(target, "textContent", text);

export function badge(number, target = element("span", "badge")) {
  set(target.dataset, "segment", String(number));
  write(target, String(number));
  return target;
}

// One child for each item, reusing those that exist.
export function fill(parent, items, make, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, at) => update(parent.children[at] ?? parent.appendChild(make()), item));
}
