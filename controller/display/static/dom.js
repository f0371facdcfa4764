// Building and updating the page. Text only ever becomes text nodes, so nothing typed is markup.

const SVG = new Set(["svg", "path", "circle", "rect", "line", "text", "g", "polyline"]);
const handlers = new WeakMap(); // for each element, the names of those that `h` gave it

// Controls but for a line's end, halves of a character, and what would reorder the text around it.
const UNSHOWN = /(?!\n)[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
const spelt = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
const shown = (child) => (typeof child === "string" ? child.replace(UNSHOWN, spelt) : child);

/** h("button.primary", {onclick}, "Label"): children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "is") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("on")) element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  handlers.set(element, Object.keys(attributes).filter((name) => name.startsWith("on")));
  element.classList.add(...classes.filter(Boolean));
  element.append(...rest.flat(Infinity).filter((child) => child != null && child !== false).map(shown));
  return element;
}

/** Make `parent` hold `children`, keeping the nodes that it can, so a touch in progress isn't lost. */
export function patch(parent, children) {
  children.forEach((wanted, i) => {
    const current = parent.childNodes[i];
    if (!current) parent.append(wanted);
    else if (current.isEqualNode(wanted)) return;
    else if (current.nodeName !== wanted.nodeName) current.replaceWith(wanted);
    else if (current instanceof Element) update(current, wanted);
    else current.data = wanted.data;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function update(element, wanted) {
  for (const name of element.getAttributeNames()) if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  for (const name of [element, wanted].flatMap((each) => handlers.get(each) ?? [])) element[name] = wanted[name];
  handlers.set(element, handlers.get(wanted));
  patch(element, [...wanted.childNodes]);
}

/** One listener for every element with data-action, however often they are redrawn. */
export function onAction(root, actions) {
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (target) actions[target.dataset.action]?.(target.dataset);
  });
}

export const range = (count) => Array.from({ length: count }, (_, i) => i + 1);
