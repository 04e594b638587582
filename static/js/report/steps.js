// What each of the learner's lines made as a script ran, in the order of running.
import { h, scroller } from "../dom.js";
import { highlighted } from "../source.js";

// As in grader/sandbox/steps.py.
const MOST_PASSES = 3;
const MOVES = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity };

/** `goToLine` takes a line of the run's code. */
export function steps(run, goToLine, { open }) {
  if (!run.steps.length) return null;
  const source = run.code.split(/\r\n?|\n/);
  const backward = run.steps.some((step) => step.made.some((made) => made.gradient));
  const repeats = [...Map.groupBy(run.steps, (step) => step.line).values()].some(({ length }) => length >= MOST_PASSES);
  const row = ({ line, made }, index) =>
    h(
      "li",
      {},
      h(
        "button.frame",
        { type: "button", tabindex: index ? -1 : 0, onclick: () => goToLine(line) },
        h("span.place", {}, `Line ${line}`),
        highlighted(source[line - 1].trim().slice(0, 200)),
      ),
      h("dl", {}, made.map(value)),
    );
  const notes = [
    repeats && `In each call, a line is shown only the first ${MOST_PASSES} times that it runs.`,
    backward && "Gradients are from the first backward pass that reached each value.",
    run.steps_cut && "Your code ran on past the last step shown.",
  ];
  return h(
    "details.steps",
    { open: open && "" },
    h("summary", {}, "What each line made"),
    h("ol", { onkeydown: move }, run.steps.map(row)),
    h("p.muted", {}, notes.filter(Boolean).join(" ")),
  );
}

function value({ name, form, text, gradient }) {
  return h(
    "div",
    {},
    h("dt", {}, h("b", {}, name), " ", h("span.muted", {}, form)),
    h("dd", {}, scroller("pre", name, text)),
    gradient && h("dd.gradient", {}, h("span", {}, "gradient"), scroller("pre", `The gradient of ${name}`, gradient)),
  );
}

/** The list is one stop for Tab, and the arrow keys go from line to line. */
function move(event) {
  const lines = [...event.currentTarget.querySelectorAll("button")];
  const from = lines.indexOf(event.target);
  if (from < 0 || !(event.key in MOVES)) return;
  event.preventDefault();
  const to = lines[Math.max(0, Math.min(from + MOVES[event.key], lines.length - 1))];
  for (const each of lines) each.tabIndex = each === to ? 0 : -1;
  to.focus({ preventScroll: true });
  to.parentElement.scrollIntoView({ block: "nearest" });
}
