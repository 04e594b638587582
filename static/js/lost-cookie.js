// A guest's drafts belong to a cookie. Once that is cleared, the only way to their code is the tab that still shows it.
import { WAY_BACK_IN, isGuest } from "./api.js";
import { button, byId, fill, notice } from "./dom.js";
import { THIS_TAB, recall, remember } from "./storage.js";

export function carryPastLostCookie({ editor, replace }, slug, owner) {
  const key = `carried:${slug}`;
  const left = recall(key, THIS_TAB);
  remember(key, null, THIS_TAB);
  let offered = null;
  addEventListener("pagehide", () => {
    // True once a refused request has told the learner that a reload will bring their code along.
    const promised = document.body.textContent.includes(WAY_BACK_IN);
    remember(key, offered ?? (isGuest ? { owner, code: editor.code, promised } : null), THIS_TAB);
  });
  if (!left || left.owner === owner || left.code === editor.code) return;

  const bringBack = () => replace(left.code, "restore", "Brought your code over from before the cookie changed.");
  if (left.promised && isGuest) return bringBack();
  // Anything else, such as signing in and out again, may have put someone else at the keyboard.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!(left.promised || (reloaded && isGuest))) return;
  offered = left;
  const close = () => {
    offered = null;
    fill(byId("carried"));
  };
  const take = button("Bring it back", () => {
    close();
    bringBack();
  });
  const text = "This tab held other code before the browser's cookie changed.";
  fill(byId("carried"), notice("warning", text, take, button("Discard it", close)));
}
