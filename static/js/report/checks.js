// Every check, by tier. One that has something to show opens.
import { h, withCode } from "../dom.js";
import { failureDetails } from "./evidence.js";
import { OUTCOMES, mark } from "./outcomes.js";

const TIERS = {
  T0: ["T0", "Shapes, types and rules"],
  T1: ["T1", "Cases worked by hand"],
  T2: ["T2", "Fresh inputs, gradients and extremes"],
  experiment: ["Experiment", "Your code at work on a larger task"],
};

export function checksByTier(run, actions) {
  return Object.entries(TIERS).map(([tier, [name, meaning]]) => {
    const checks = run.checks.filter((check) => check.tier === tier);
    if (!checks.length) return null;
    const heading = h("h4", {}, name, " ", h("span.muted", {}, meaning), " ", h("span.tally", {}, tally(checks)));
    const item = (check) => h("li", {}, row(check, outcomeOf(check, run), actions));
    const groups = [...Map.groupBy(checks, (check) => check.function)].map(([subject, own]) => [
      subject && h("h5", {}, h("code", {}, subject)),
      h("ul.checks", {}, own.map(item)),
    ]);
    return h("section.tier", {}, heading, groups);
  });
}

export const passedCount = (checks) => checks.filter((check) => check.outcome === "passed").length;

const tally = (checks) => `${passedCount(checks)}/${checks.length}`;

export function outcomeOf(check, run) {
  const unwritten = run.problems.some((problem) => problem.unwritten && problem.checks.includes(check.id));
  return unwritten && check.outcome !== "passed" ? "unwritten" : check.outcome;
}

function row(check, outcome, actions) {
  const line = [
    mark(outcome),
    h("span.label", {}, withCode(check.label)),
    ["error", "limit", "skipped"].includes(outcome) && h("span.aside", {}, OUTCOMES[outcome]),
  ];
  if (outcome === "unwritten" || !(check.message || check.evidence)) return h("div.check", {}, line);
  const details = h("details", {}, h("summary.check", {}, line));
  // Built when first opened: a wrong function can fail dozens of checks, each with its tables.
  const build = () => details.append(h("div.check-details", {}, failureDetails(check, actions)));
  details.addEventListener("toggle", build, { once: true });
  return details;
}
