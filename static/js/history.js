// The learner's earlier runs of this exercise.
import { api, isGoing } from "./api.js";
import { button, byId, fill, h, localTime, notice, withCode } from "./dom.js";
import { inForce } from "./regrades.js";
import { mark } from "./report/outcomes.js";

const PAGE_SIZE = 50;

export function setUpHistory(slug, { open, restore }) {
  const panel = byId("history");
  panel.addEventListener("open", () => attempt(showNewest));

  async function showNewest() {
    // The old rows would be replaced under the pointer, and swallow its click.
    fill(panel);
    const runs = await api("GET", `/exercises/${slug}/runs`);
    if (!runs.length) return fill(panel, h("p.empty", {}, "No runs yet. Each run of the tests is kept here."));
    const list = h("ol.history");
    fill(panel, list);
    extend(list, runs);
  }

  function extend(list, runs) {
    list.append(...runs.map(inForce).map(row));
    if (runs.length < PAGE_SIZE) return;
    const older = button("Show older runs", () =>
      attempt(async () => {
        const page = await api("GET", `/exercises/${slug}/runs?before=${runs.at(-1).id}`);
        if (!older.isConnected) return;
        const last = list.lastChild;
        older.remove();
        extend(list, page);
        (last.nextSibling ?? last).querySelector("button").focus();
      }),
    );
    panel.append(older);
  }

  function row(run) {
    const withRun = (action) => () => attempt(async () => action(await api("GET", `/runs/${run.id}`)));
    const [outcome, headline] = summary(run);
    return h(
      "li",
      {},
      mark(outcome),
      h("span.headline", {}, withCode(headline)),
      h("span.muted", {}, run.regrade && "Regraded · ", run.total > 0 && `${run.passed}/${run.total} · `, localTime(run.created_at)),
      h("span.actions", {}, button("Open", withRun(open)), button("Restore code", withRun(restore))),
    );
  }

  async function attempt(action) {
    panel.querySelector(".notice")?.remove();
    try {
      await action();
    } catch (error) {
      panel.prepend(notice("error", error.message));
      panel.scrollTop = 0;
    }
  }
}

function summary(run) {
  if (isGoing(run)) return ["waiting", "Not graded yet"];
  if (run.status === "grader_error") return ["waiting", "Not graded: a fault of ours"];
  return run.solved ? ["passed", "Solved"] : ["failed", run.headline || "Not solved"];
}
