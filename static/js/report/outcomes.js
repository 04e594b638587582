// The small sign for an outcome. Its shape and its name carry the meaning, as well as its colour.
import { h } from "../dom.js";

export const OUTCOMES = {
  passed: "passed",
  failed: "failed",
  error: "raised an error",
  limit: "met a limit",
  skipped: "skipped",
  unwritten: "not written yet",
  waiting: "not graded",
};

export const mark = (outcome) => h(`span.mark.${outcome}`, { role: "img", "aria-label": OUTCOMES[outcome] });
