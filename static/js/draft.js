// Keeps the editor's code on the server. Until the server has it, a copy waits in this browser.
//
// A save names the revision that it builds on, and the server refuses it if another tab got there first.
// Each tab has its own copy, under the learner's key, so tabs and learners never touch each other's.
import { api } from "./api.js";
import { Conflict } from "./conflict.js";
import { THIS_TAB, keysUnder, newKey, recall, remember } from "./storage.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

export class Draft {
  #saved; // {code, revision} that the editor's code builds on
  #sent = null; // code whose save may have arrived, though no answer did
  #timer = null;
  #busy = false;
  #conflict = null; // the open question of which version to keep
  #rival = null; // {code, revision} on the server, while the learner chooses between it and the editor's

  /** `onState` gets "saving", "saved", "offline" or "unsaved", and for the last a reason. */
  constructor({ editor, earlier, replace, stored, path, owner, onState }) {
    Object.assign(this, { editor, earlier, replace, path, onState });
    this.prefix = `draft:${owner}:${path}:`;
    this.key = newKey(this.prefix);
    this.#saved = stored;
    // The editor may have changed the line ends, which is no edit.
    this.#saved.code = editor.code;
  }

  /** Takes up what an earlier visit left unsaved, and starts watching the page. */
  async start() {
    this.editor.addEventListener("change", () => this.#changed());
    addEventListener("online", () => this.save());
    addEventListener("focus", () => this.#refresh());
    addEventListener("pagehide", () => this.#keepCopy());
    addEventListener("beforeunload", (event) => (this.#keepCopy() && this.earlier.safe) || event.preventDefault());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.save() : this.#refresh()));
    const own = recall(this.prefix, THIS_TAB);
    remember(this.prefix, this.key, THIS_TAB);
    for (const key of new Set([own, ...keysUnder(this.prefix)].filter(Boolean))) {
      const copy = recall(key);
      if (copy && copy.code !== this.editor.code) await this.#recover(copy, key === own);
      if (this.#keepCopy()) remember(key, null);
    }
    await this.save();
  }

  #changed() {
    if (!this.#conflict) this.onState("saving");
    // Not put off by further typing, so that steady typing is saved too.
    this.#timer ??= setTimeout(() => this.save(), PAUSE_MS);
  }

  async save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const copied = this.#keepCopy();
    if (this.#busy || this.#conflict) return;
    if (this.#clean && !this.earlier.waiting) return this.onState("saved");
    this.#busy = true;
    try {
      // Earlier drafts are sent first. If that fails they stay in this browser, and the draft is still sent.
      const failure = this.earlier.waiting && (await this.earlier.send().catch((error) => error));
      if (!this.#clean) await this.#send();
      if (failure) throw failure;
    } catch (error) {
      if (error.temporary) this.#timer ??= setTimeout(() => this.save(), RETRY_MS);
      return this.onState(error.status === 0 && copied ? "offline" : "unsaved", error.message);
    } finally {
      this.#busy = false;
    }
    if (this.#timer === null) await this.save();
  }

  async #send() {
    // An unanswered save is sent again unchanged. If a 409 then holds that same code, the first try had arrived.
    const code = (this.#sent ??= this.editor.code);
    this.#keepCopy();
    let stored;
    try {
      stored = await api("PUT", this.path, { code, revision: this.#saved.revision });
    } catch (error) {
      if (!error.temporary) this.#sent = null;
      if (error.status !== 409) {
        // The learner has typed on since the refused code, and the newer code may well be accepted.
        if (!error.temporary && code !== this.editor.code) return;
        throw error;
      }
      stored = error.body;
      if (stored.code !== code && stored.code !== this.editor.code) stored = await this.#settle(stored);
    }
    this.#saved = stored;
    this.#sent = null;
  }

  /** Resolves to the server's version that the learner's choice builds on. */
  async #settle(stored) {
    this.#rival = stored;
    const keepsOwn = await this.#ask(stored.code);
    // The other version may have changed meanwhile. If ours is kept, the next save will find that out.
    if (!keepsOwn) await this.#refresh();
    [stored, this.#rival] = [this.#rival, null];
    this.#choose(keepsOwn, stored.code);
    return stored;
  }

  /** `copy` holds unsaved code from an earlier visit: this tab's before a reload if `isOwn`, or else another tab's. */
  async #recover(copy, isOwn) {
    const buildsOnSaved = copy.revision === this.#saved.revision;
    if ((buildsOnSaved || copy.sent === this.#saved.code) && this.#clean) {
      if (buildsOnSaved) this.#sent = copy.sent;
      this.editor.adopt(copy.code, isOwn ? null : "follow");
    } else if (isOwn) {
      // The tab is as it was before the reload, so its next save meets the conflict again.
      this.#saved = { code: null, revision: copy.revision };
      this.editor.adopt(copy.code);
    } else {
      this.#choose(await this.#ask(copy.code), copy.code);
    }
  }

  async #ask(otherCode) {
    this.#conflict = new Conflict(this.editor, otherCode);
    this.onState("unsaved", "Choose a version.");
    const keepsOwn = await this.#conflict.keepsOwn;
    this.#conflict = null;
    this.onState("saving");
    return keepsOwn;
  }

  #choose(keepsOwn, otherCode) {
    if (keepsOwn) this.earlier.keep(otherCode, "conflict");
    else this.replace(otherCode, "conflict", "Loaded the other version.");
  }

  /** Fetches what was saved elsewhere. It goes into an open conflict, or into the editor if that has nothing unsaved. */
  async #refresh() {
    const stored = await api("GET", this.path).catch(() => null);
    if (!(stored?.revision > (this.#rival ?? this.#saved).revision)) return;
    if (this.#rival) {
      this.#rival = stored;
      this.#conflict?.show(stored.code);
    } else if (this.#clean && !this.#busy && !this.#conflict) {
      if (stored.code !== this.editor.code) this.editor.adopt(stored.code, "follow");
      this.#saved = { ...stored, code: this.editor.code };
    }
  }

  get #clean() {
    return this.#sent === null && this.editor.code === this.#saved.code;
  }

  /** Returns whether closing the tab now would lose nothing. */
  #keepCopy() {
    const clean = this.#clean;
    const copy = { code: this.editor.code, revision: this.#saved.revision, sent: this.#sent };
    return remember(this.key, clean ? null : copy) || clean;
  }
}
