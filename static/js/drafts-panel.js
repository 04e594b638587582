// The list of earlier drafts.
import { button, byId, count, fill, h, localTime, notice } from "./dom.js";
import { differences } from "./differences.js";

const REASONS = {
  reset: "Before a reset",
  restore: "Before other code was restored",
  file: "Before a file was opened",
  edit: "Before most of it was deleted",
  conflict: "The version that was not chosen",
  follow: "Before a change in another tab or device",
  merge: "The version not kept at sign-in",
};

export function setUpDraftsPanel({ editor, earlier, replace }) {
  const panel = byId("drafts");
  let latest;
  panel.addEventListener("open", show);
  earlier.addEventListener("change", () => panel.hidden || show());

  async function show() {
    // The old rows would be replaced under the pointer, and swallow its click.
    fill(panel);
    const asked = (latest = earlier.list());
    const { drafts, error } = await asked;
    if (asked !== latest) return;
    const none = h("p.empty", {}, "No earlier drafts. When a reset, a restore or a file replaces your code, a copy is kept here.");
    const list = drafts.length > 0 && h("ol.drafts", {}, drafts.map(row));
    fill(panel, error && notice("error", error.message), list || (!error && none));
  }

  function row({ code, reason, kept_at }) {
    const when = localTime(kept_at);
    const about = h("span.muted", {}, `${count(code.trimEnd().split("\n").length, "line")} · ${when}`);
    const preview = h("div");
    const details = h("details", { ontoggle: compare }, h("summary", {}, REASONS[reason], " ", about), preview);
    editor.onChangeWhileShown(details, compare);
    const restore = button("Restore", () => replace(code, "restore", `Restored the draft of ${when}.`));
    return h("li", {}, details, restore);

    function compare() {
      if (!details.open) return;
      if (code === editor.code) return fill(preview, h("p.muted", {}, "This is what the editor holds."));
      fill(preview, differences(code, editor.code, "This draft").preview);
    }
  }
}
