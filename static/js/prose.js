// Finishing the HTML that the server makes from an author's Markdown.
import { h } from "./dom.js";

// KaTeX draws these two with style attributes, which the Content-Security-Policy forbids.
const macros = { "\\vec": "\\overrightarrow", "\\pmb": "\\boldsymbol" };
const WIDE = ".math.block, pre, table";

export async function finishProse(container) {
  const formulas = container.querySelectorAll(".math");
  if (formulas.length) {
    const { default: katex } = await import("katex");
    for (const element of formulas) {
      const displayMode = element.classList.contains("block");
      katex.render(element.textContent, element, { displayMode, macros, throwOnError: false, strict: "ignore" });
      element.classList.add("typeset");
      if (!displayMode) keepWithPunctuation(element);
    }
  }
  for (const element of container.querySelectorAll(WIDE)) resized.observe(element);
}

/** A browser may break a line on either side of a formula, which would leave the "." of "$x$." alone on the next. */
function keepWithPunctuation(formula) {
  const { previousSibling: before, nextSibling: after } = formula;
  const [opening, closing] = [before?.data?.match(/\S{1,3}$/), after?.data?.match(/^\S{1,12}/)];
  if (!opening && !closing) return;
  const range = new Range();
  range.selectNode(formula);
  if (opening) range.setStart(before, opening.index);
  if (closing) range.setEnd(after, closing[0].length);
  range.surroundContents(h("span.unbroken"));
  // A long formula must still be able to break between KaTeX's pieces, which end at an operator.
  for (const piece of formula.querySelectorAll(".katex-html > * + *")) piece.before(h("wbr"));
}

const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => focusableIfOverflowing(target)));
// A font that arrives widens a formula without resizing its box.
document.fonts.addEventListener("loadingdone", () => {
  document.querySelectorAll(`.prose :is(${WIDE})`).forEach(focusableIfOverflowing);
});

/** Tab stops at an element only while it overflows sideways, so that the arrow keys can scroll it. */
function focusableIfOverflowing(element) {
  if (element.scrollWidth > element.clientWidth) element.tabIndex = 0;
  else element.removeAttribute("tabindex");
}

/** `html` must come from the server's Markdown renderer, never from a run. */
export function showProse(element, html) {
  element.innerHTML = html;
  finishProse(element);
  return element;
}
