// Starting runs, showing that they are going, and putting their reports on the page.
import { api, follow, isGoing, located } from "./api.js";
import { button, byId, fill, h, localTime, notice } from "./dom.js";
import { markSolved } from "./notes.js";
import { inForce, regradeNotices } from "./regrades.js";
import { updateLines } from "./report/lines.js";
import { headline, scriptReport, testsReport } from "./report/report.js";
import { openPanel, visitPanel } from "./tabs.js";
import { theme } from "./theme.js";
import { setWholeWindow } from "./whole-window.js";

// Long enough for an ordinary verdict to come in one request, short enough to tell of a queue.
const FIRST_WAIT_SECONDS = 0.7;

export function setUpRuns(exercise, { editor, draft, replace }) {
  const path = `/exercises/${exercise.slug}/runs`;
  let busy = false;
  let used = false; // whether a run has been started or opened on this page
  let newest = null; // the id of the last run of the tests that this page knows of
  showLatest();
  return { runTests, runScript, open, restore };

  async function runTests() {
    revealOutcome();
    const run = await submit({ mode: "tests" });
    if (!run) return;
    present("results", report(run, { earlier: false }), headline(run));
    editor.markFaults(run.code, faultyLines(run));
  }

  /** Adds the faulty lines, which are found after the verdict. It gives up once `marker`, a part of the report, is gone. */
  async function awaitLines(verdict, marker) {
    const run = await located(verdict, () => marker.isConnected);
    const found = run?.problems.find((each, index) => each.line_note !== verdict.problems[index].line_note);
    if (!found) return;
    updateLines(byId("results"), run, actionsFor(run));
    if (run.code === editor.code) editor.markFaults(run.code, faultyLines(run));
    byId("announcement").append(` Line ${found.line}: ${found.line_note.replaceAll("`", "")}`);
  }

  async function runScript() {
    revealOutcome();
    const run = await submit({ mode: "script" });
    if (!run) return;
    const edited = untilEdited(h("p.origin"), run, null, "This ran before your latest edit.");
    const announcement = run.error ? "Your code stopped." : "Your code has run.";
    present("output", [edited, scriptReport(run, actionsFor(run))], announcement);
    editor.markFaults(run.code, faultyLines(run));
  }

  async function runSnippet(snippet, onError) {
    if (!busy) return submit({ mode: "script", snippet }, onError);
    onError(new Error("Another run is still going. Try again when it has ended."));
  }

  async function open(run) {
    used = true;
    if (isGoing(run)) run = await track(async () => run, showTrouble);
    if (!run) return;
    present("results", report(run, { earlier: true }), headline(inForce(run)));
    byId("results").focus();
  }

  function restore(run) {
    replace(run.code, "restore", `Restored the code of ${localTime(run.created_at)}.`);
  }

  /** On opening the page, shows the latest run, or waits for it. Nobody asked for it, so a failure is not shown. */
  async function showLatest() {
    const [latest] = await api("GET", path).catch(() => []);
    newest ??= latest?.id;
    let run = latest && !used && (await api("GET", `/runs/${latest.id}`).catch(() => null));
    if (!run || used) return;
    if (isGoing(run)) run = await track(async () => run, showTrouble);
    if (run) fill(byId("results"), report(run, { earlier: true }));
  }

  function report(run, { earlier }, shown = inForce(run)) {
    if (inForce(run).solved) markSolved();
    const outdated = earlier && shown.status === "finished" && shown.version !== exercise.version;
    const warning = "The exercise or its grader has changed since this run. Run the tests to see how your code does now.";
    const regraded = regradeNotices(run, shown, (other) => fill(byId("results"), report(run, { earlier }, other)).focus());
    const when = `Run of ${localTime(run.created_at)}`;
    const other = [`${when}. The editor now holds different code.`, button("Restore its code", () => restore(run))];
    const origin = untilEdited(h("p.origin"), run, earlier && when, other);
    if (run.locating && shown === run) awaitLines(run, origin);
    return [origin, regraded, outdated && notice("warning", warning), testsReport(shown, actionsFor(run))];
  }

  /** Fills `element` with `same` whenever the editor holds the run's code, and with `edited` whenever it does not. */
  function untilEdited(element, run, same, edited) {
    let shown;
    const update = () => {
      const wanted = run.code === editor.code ? same : edited;
      if (wanted !== shown) fill(element, (shown = wanted));
    };
    editor.onChangeWhileShown(element, update);
    update();
    return element;
  }

  function actionsFor(run) {
    return {
      code: run.code,
      goToLine: (line, code = run.code) => editor.goToLine(line, code),
      runSnippet,
      untilEdited,
      readNotes: () => visitPanel("notes"),
      hasNotes: exercise.hasNotes,
      next: exercise.next,
    };
  }

  function submit(options, onError = showTrouble) {
    draft.save();
    return track(() => start({ code: editor.code, ...options }), onError);
  }

  async function start(submission) {
    let run;
    try {
      run = await api("POST", `${path}?wait=${FIRST_WAIT_SECONDS}&theme=${theme()}`, submission);
    } catch (error) {
      run = !error.refused && submission.mode === "tests" && (await findUnanswered(submission.code));
      const fate = error.refused ? "Not run." : "No answer came, so this may or may not have run.";
      if (!run) throw Object.assign(error, { message: `${fate} ${error.message}` });
    }
    if (submission.mode === "tests") newest = run.id;
    return run;
  }

  /** A run may have arrived, and count, though its answer was lost. */
  async function findUnanswered(code) {
    const [latest] = await api("GET", path).catch(() => []);
    const run = latest && latest.id !== newest && (await api("GET", `/runs/${latest.id}`).catch(() => null));
    return run?.code === code && run;
  }

  /** Resolves to the finished run, or to nothing where it failed or another is still going. */
  async function track(start, onError) {
    if (busy) return;
    busy = used = true;
    fill(byId("trouble"));
    // A screen reader would pass over a verdict that is the same as the last.
    fill(byId("announcement"));
    showProgress("Running…");
    try {
      return await follow(await start(), showProgress);
    } catch (error) {
      onError(error);
    } finally {
      busy = false;
      showProgress("");
    }
  }
}

function faultyLines({ error, problems = [] }) {
  return [error, ...problems.filter((each) => !each.unwritten)].flatMap((failure) => failure?.line ?? []);
}

function showProgress(text) {
  byId("progress").textContent = text;
  byId("outcome").classList.toggle("busy", text !== "");
  // `disabled` would drop the keyboard's focus.
  for (const id of ["run-tests", "run-script"]) byId(id).ariaDisabled = text !== "";
}

function showTrouble(error) {
  const signIn = h("a.button.small", { href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, "Sign in");
  const remedies = error.status === 401 ? [signIn] : [];
  fill(byId("trouble"), notice(error.temporary ? "warning" : "error", error.message, ...remedies));
  byId("trouble").scrollIntoView({ block: "nearest" });
}

function present(panel, report, announcement) {
  openPanel(panel);
  fill(byId(panel), report).scrollTop = 0;
  byId("announcement").textContent = announcement;
  revealOutcome();
}

/** On a phone, the progress and the results lie below the editor. */
function revealOutcome() {
  setWholeWindow(false);
  byId("outcome-top").scrollIntoView({ block: "nearest" });
}
