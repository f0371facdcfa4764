// Nothing is ever cut off. Text wraps where the stylesheet lets it, and what is still too big is
// made smaller: a `.fit` is a box whose contents must stay inside it, and a `.line` never wraps.
// Both take their font size from --size, times the --fit that is set here. A box that `.packs`
// is marked `.packed`, and so leaves out what matters least, sooner than get too small to read.

const STEP = 0.94;
const SMALLEST = 0.2;
const PACK_BELOW = 0.8;

const tooWide = (element) => element.scrollWidth > element.clientWidth;
const tooTall = (element) => element.scrollHeight > element.clientHeight + 1;
const tooBig = (element) => tooWide(element) || tooTall(element);

/** Call this after drawing into `root`. */
export function fit(root) {
  const [boxes, lines] = [".fit", ".line"].map((kind) => [...root.querySelectorAll(kind)]);
  for (const element of [...boxes, ...lines]) element.style.removeProperty("--fit");
  for (const box of boxes) box.classList.remove("packed");
  shrink(boxes, tooBig); // first, since this shrinks their lines too
  const cramped = boxes.filter((box) => box.matches(".packs") && (box.style.getPropertyValue("--fit") || 1) < PACK_BELOW);
  for (const box of cramped) {
    box.classList.add("packed");
    box.style.removeProperty("--fit");
  }
  shrink(cramped, tooBig);
  shrink(lines, tooWide);
}

/** All are measured and then all are changed, so a step costs the browser only one layout. */
function shrink(elements, overflows) {
  for (let scale = STEP; elements.length && scale > SMALLEST; scale *= STEP) {
    elements = elements.filter(overflows);
    for (const element of elements) element.style.setProperty("--fit", scale);
  }
}
