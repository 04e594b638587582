// The experiment: its figures and its charts.
import { paintCharts } from "../charts.js";
import { h, withCode } from "../dom.js";

export function experiment(run) {
  if (!run.experiment && !run.charts.length) return null;
  const { metrics = {}, labels = {} } = run.experiment ?? {};
  const metric = ([name, number]) =>
    h("div", {}, h("dt", {}, withCode(labels[name] ?? name)), h("dd", {}, figure(number)));
  const section = h(
    "section",
    {},
    h("h3", {}, "The experiment, run with your code"),
    run.experiment && h("dl.metrics", {}, Object.entries(metrics).map(metric)),
    h("div.charts", {}, run.charts.map(chart)),
  );
  paintCharts(section);
  return section;
}

function chart({ title, description, url }) {
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, title),
    h("img", { "data-chart": url, alt: description, width: 840, height: 560 }),
    // A screen reader has just read it as the image's text.
    h("p", { "aria-hidden": "true" }, description),
  );
}

function figure(number) {
  if (number === null) return "not finite";
  const size = Math.abs(number);
  if (size >= 1e9) return number.toExponential(2);
  // It may be a count, which must keep all its digits.
  if (size >= 1000) return Math.round(number).toLocaleString("en");
  return String(Number(number.toPrecision(4)));
}
