// Building and updating the page. Text only ever becomes text nodes, so nothing typed is markup.

const SVG = new Set(["svg", "path", "circle", "rect", "line", "text", "g", "polyline"]);

/** h("button.primary", {onclick}, "Label"): children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "is") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...rest.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Make `parent` hold `children`, keeping the nodes that it can, so a touch in progress isn't lost. */
export function patch(parent, children) {
  children.forEach((wanted, i) => {
    const current = parent.childNodes[i];
    if (!current) parent.append(wanted);
    else if (current.isEqualNode(wanted)) return;
    else if (current.cloneNode().isEqualNode(wanted.cloneNode())) patch(current, [...wanted.childNodes]);
    else current.replaceWith(wanted);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

/** One listener for every element with data-action, however often they are redrawn. */
export function onAction(root, actions) {
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (target) actions[target.dataset.action]?.(target.dataset);
  });
}

export const range = (count) => Array.from({ length: count }, (_, i) => i + 1);
