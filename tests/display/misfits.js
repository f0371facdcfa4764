// Every piece of text in sight that leaves its box, is cut off, or lies on other text.

(within) => {
  const SLACK = 0.75; // px
  const sheet = document.querySelector("dialog[open]");
  const roots = sheet ? [sheet, ...document.querySelectorAll("#screen .hold, #toast")] : [document.querySelector(within)];

  /** A line's rectangle has room above for accents, and some below, that no letter here reaches. */
  function* inked(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const em = parseFloat(getComputedStyle(node.parentElement).fontSize);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      if (right - left > 1) yield { left, right, top: top + 0.18 * em, bottom: bottom - 0.1 * em };
    }
  }

  const isBox = (style) =>
    style.overflow !== "visible" || style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderLeftStyle !== "none";
  const across = (a, box) => a.left >= box.left - SLACK && a.right <= box.right + SLACK;
  const down = (a, box) => a.top >= box.top - SLACK && a.bottom <= box.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const found = [];
  const pieces = [];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const text = node.data.trim();
      piece: for (const rect of text ? inked(node) : []) {
        for (let box = node.parentElement; box !== root.parentElement; box = box.parentElement) {
          const [style, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
          if (style.overflowY === "auto" && box.matches(".preview, .notice-list, :has(> .notice-list, > .rounds)") && !down(rect, edges)) continue piece; // a list may scroll
          if (isBox(style) && !(across(rect, edges) && down(rect, edges))) found.push(`"${text}" leaves ${box.className || box.tagName}`);
        }
        const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
        if (!(across(rect, screen) && down(rect, screen))) found.push(`"${text}" leaves the screen`);
        for (const other of pieces) if (other.node !== node && overlap(rect, other.rect)) found.push(`"${text}" lies on "${other.text}"`);
        pieces.push({ node, text, rect });
      }
    }
    for (const field of root.querySelectorAll("input")) if (field.scrollWidth > field.clientWidth) found.push(`"${field.value}" leaves its field`);
  }
  return found;
}
