// A finished run, in the order that a learner needs: the verdict, the problems, the experiment, every check.
import { button, count, h, withCode } from "../dom.js";
import { hasHints, visitHints } from "../hints.js";
import { checksByTier, outcomeOf, passedCount } from "./checks.js";
import { failureDetails, graderError, printed } from "./evidence.js";
import { experiment } from "./experiment.js";
import { mark } from "./outcomes.js";
import { steps } from "./steps.js";

export function testsReport(run, actions) {
  if (run.status === "grader_error") return graderError(run);
  return [
    verdict(run, actions),
    run.error && codeError(run.error, actions),
    run.problems.map((each, index) => problem(each, run, index, actions)),
    run.problems.length > 1 &&
      experimentFailsToo(run) &&
      h("p.muted", {}, "One more check, the experiment, has not passed. Fix the above first."),
    run.output && h("section", {}, h("h3", {}, "Printed by your code"), printed(run)),
    experiment(run),
    !run.error && h("section", {}, h("h3", {}, "All checks"), checksByTier(run, actions)),
  ];
}

export function scriptReport(run, actions) {
  if (run.status === "grader_error") return graderError(run);
  const silent = 'Your code ran and printed nothing. Try a `print(…)` under `if __name__ == "__main__":`.';
  return [
    // First, since the text may be thousands of lines long.
    run.error && codeError(run.error, actions),
    run.error && run.output ? h("section", {}, h("h3", {}, "Printed before that"), printed(run)) : printed(run),
    !run.output && !run.error && h("p.empty", {}, withCode(silent)),
    steps(run, actions.goToLine, { open: Boolean(run.error) }),
  ];
}

/** The verdict in a few words. */
export function headline(run) {
  if (run.status === "grader_error") return "The grader failed";
  if (run.solved) return "Solved";
  if (run.error) return "Your code did not load";
  const toFix = run.problems.filter(needsFixing).length;
  if (toFix) return `${count(toFix, "problem")} to fix`;
  const unwritten = run.problems.filter((each) => each.unwritten).length;
  return unwritten ? `${count(unwritten, "function")} to write` : "Not solved yet";
}

const needsFixing = (problem) => !problem.unwritten && !problem.waiting;

/** The experiment is a problem of its own only when there is no other, so otherwise no problem counts it. */
function experimentFailsToo({ checks, problems }) {
  const failed = checks.find(({ tier, outcome }) => tier === "experiment" && outcome !== "passed");
  const counted = problems.flatMap((each) => each.checks);
  return failed && !counted.includes(failed.id) && problems.some((each) => !each.unwritten);
}

function verdict(run, actions) {
  const { checks } = run;
  const bar = checks.map((check) => h(`span.${outcomeOf(check, run)}`));
  return h(
    "header.verdict",
    { "data-solved": run.solved },
    run.solved
      ? actions.untilEdited(h("h2"), run, [mark("passed"), "Solved"], h("span.stale", {}, "Passed with different code"))
      : h("h2", {}, headline(run)),
    !run.error && h("p.muted", {}, `${passedCount(checks)} of ${count(checks.length, "check")} passed`),
    run.solved &&
      h(
        "div.actions",
        {},
        button(actions.hasNotes ? "Read the notes" : "See the reference", actions.readNotes, "small.primary"),
        actions.next && h("a.button.small", { href: actions.next.url, title: actions.next.title }, "Next exercise"),
      ),
    !run.error && h("div.bar", { "aria-hidden": "true" }, bar),
  );
}

function codeError(error, actions) {
  return h("article.problem.stopped", {}, failureDetails(error, actions));
}

function problem(each, run, index, actions) {
  const hints = hasHints(each.function) && button("Hints", () => visitHints(each.function), "small.quiet");
  if (each.unwritten) return unwritten(each, hints, actions);
  const experimentToo = run.problems.length === 1 && experimentFailsToo(run) ? " and the experiment" : "";
  const reach = each.checks.length > 0 && `affects ${count(each.checks.length, "check")}${experimentToo}`;
  const subject = each.function && !each.title.includes(each.function) && `\`${each.function}\``;
  const where = [subject, reach].filter(Boolean).join(" · ");
  const limited = run.checks.some((check) => check.outcome === "limit" && each.checks.includes(check.id));
  const sign = mark(each.waiting ? "skipped" : limited ? "limit" : "failed");
  return h(
    "details.problem",
    { open: index === run.problems.findIndex(needsFixing) && "", "data-problem": index },
    h("summary", {}, sign, h("h3", {}, withCode(each.title)), h("span.muted", {}, withCode(where))),
    each.mistake && h("p.explanation", {}, withCode(each.mistake.explanation)),
    failureDetails(each, actions, hints),
  );
}

/** Beginners write their code and leave the starter's `raise` in, so the line is named. */
function unwritten({ title, line }, hints, actions) {
  const place = line && button(`Replace line ${line}`, () => actions.goToLine(line), "small.quiet");
  return h("article.problem.unwritten", {}, mark("unwritten"), h("h3", {}, withCode(title)), place, hints);
}
