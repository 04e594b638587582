// What went wrong in one call: where it stopped, the values, and the case to run.
import { button, fill, h, notice, scroller, withCode } from "../dom.js";
import { highlighted } from "../source.js";
import { lines } from "./lines.js";
import { steps } from "./steps.js";

/** `failure` is a problem, a check or a load error. `actions` comes from runs.js. `hints` is a button. */
export function failureDetails(failure, actions, hints) {
  return [
    failure.message && h("p.message", {}, withCode(failure.message)),
    lines(failure, actions),
    failure.evidence && evidence(failure.evidence),
    failure.counterexample ? counterexample(failure.counterexample, actions, hints) : hints,
  ];
}

function evidence({ call, scenario, inputs, expected, actual, working }) {
  return h(
    "div.evidence",
    {},
    scenario && [
      h("p.muted", {}, withCode("The check runs this. `learner` is your code, and each `yield` gives a value to check.")),
      scroller("pre.source.scenario", "The scenario that uses your code", highlighted(scenario.trim())),
    ],
    h("p.call", {}, highlighted(call)),
    inputs.length > 0 && h("div.values", {}, inputs.map((input) => value(input, "input"))),
    (expected || actual) &&
      h("div.values", {}, expected && value(expected, "expected"), actual && value(actual, "actual")),
    working && h("p.muted", {}, "Worked by hand: ", withCode(working)),
  );
}

const ROLES = { input: "", expected: "Expected ", actual: "Your " };

function value({ name: subject, form, rows, marked, note }, role) {
  // A scenario may name a value with a phrase, such as "whether the result is the same tensor".
  const name = ROLES[role] + (role !== "input" && subject.includes(" ") ? "value of " : "") + subject;
  const differing = new Set(marked.map(String));
  const cell = (text, place) =>
    differing.has(place) ? h("td.differs", {}, h("mark", {}, text)) : h("td", {}, text);
  const body = rows.map((row, y) => h("tr", {}, row.map((text, x) => cell(text, `${y},${x}`))));
  const table = h("table", {}, h("tbody", {}, body));
  return h(
    `figure.value.${role}${rows.length === 1 && rows[0].length === 1 ? ".single" : ""}`,
    {},
    h("figcaption", {}, h("b", {}, withCode(name)), " ", h("span.muted", {}, form)),
    rows.length > 0 && scroller("div.cells", name, table),
    note && h("p.muted", {}, withCode(note)),
  );
}

function counterexample(snippet, actions, hints) {
  const outcome = h("div", { role: "status" });
  // The steps are outside the status, which a screen reader reads out whole. They stay in sight while the learner edits.
  const made = h("div.made");
  const run = button("Run this case", async () => {
    const result = await actions.runSnippet(snippet, (error) => fill(outcome, notice("error", error.message)));
    if (!result) return;
    const edited = h("p.muted", {}, "Your code has changed since this case ran.");
    const shown = [snippetVerdict(result), printed(result)];
    fill(outcome, actions.untilEdited(h("div.stack"), result, shown, edited));
    fill(made, steps(result, (line) => actions.goToLine(line, result.code), { open: Boolean(result.error) }));
    outcome.scrollIntoView({ block: "nearest" });
  });
  const source = scroller("pre.source", "The case as code", highlighted(snippet.trim()));
  const reveal = button("Show it as code", () => show(source.hidden), "small.quiet");
  function show(wanted) {
    source.hidden = !wanted;
    reveal.ariaExpanded = wanted;
    if (wanted) source.scrollIntoView({ block: "nearest" });
  }
  show(false);
  return h("div.counterexample", {}, h("div.actions", {}, run, reveal, hints), source, outcome, made);
}

function snippetVerdict(run) {
  if (run.status === "grader_error") return graderError(run);
  if (!run.error) return notice("success", "Your present code passes this case. Run the tests to check the rest.");
  return [notice("error", "Your present code fails this case."), scroller("pre.printed", "Why", run.error.message)];
}

export function graderError(run) {
  return [
    notice("warning", "The grader failed. The fault is ours: it says nothing about your code, and is not counted."),
    run.mode === "tests" && h("p", {}, "The site tries the run again a few times. Its verdict will be under History."),
    h("p", {}, "Pass this on to your teacher, or to whoever runs this site:"),
    h("p.explanation", {}, withCode(run.grader_error)),
  ];
}

export function printed({ output, output_cut }) {
  return [
    output_cut && h("p.muted", {}, "Your code printed too much to show. Only the beginning is kept."),
    output && scroller("pre.printed", "Printed text", output),
  ];
}
