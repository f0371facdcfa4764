// Nothing is ever cut off. Text wraps where the stylesheet lets it, and what is still too big is
// made smaller: a `.fit` is a box whose contents must stay inside it, and a `.line` never wraps.
// Both take their font size from --size, times the --fit that is set here. Sooner than let any
// of its `.rows` get small, a group that `.packs` is marked `.packed`, and leaves out what matters least.

const STEP = 0.94;
const SMALLEST = 0.2;
const PACK_BELOW = 0.9;

const tooWide = (element) => element.scrollWidth > element.clientWidth;
const tooTall = (element) => element.scrollHeight > element.clientHeight + 1;
const tooBig = (element) => tooWide(element) || tooTall(element);
const isCramped = (box) => (box.style.getPropertyValue("--fit") || 1) < PACK_BELOW;

/** Call this after drawing into `root`. */
export function fit(root) {
  for (const group of root.querySelectorAll(".packs")) group.classList.remove("packed");
  fitInside(root);
  for (const group of root.querySelectorAll(".packs")) {
    if (![...group.querySelectorAll(".rows")].some(isCramped)) continue;
    group.classList.add("packed");
    fitInside(group);
  }
}

function fitInside(root) {
  const [boxes, lines] = [".fit", ".line"].map((kind) => [...root.querySelectorAll(kind)]);
  for (const element of [...boxes, ...lines]) element.style.removeProperty("--fit");
  shrink(boxes, tooBig); // first, since this shrinks their lines too
  shrink(lines, tooWide);
}

/** All are measured and then all are changed, so a step costs the browser only one layout. */
function shrink(elements, overflows) {
  for (let scale = STEP; elements.length && scale > SMALLEST; scale *= STEP) {
    elements = elements.filter(overflows);
    for (const element of elements) element.style.setProperty("--fit", scale);
  }
}
