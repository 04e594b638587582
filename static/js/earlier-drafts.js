// Code that has left the editor. The server keeps a short list of it, and this browser keeps what has yet to get there.
import { api } from "./api.js";
import { keysUnder, newKey, recall, remember } from "./storage.js";

const MOST_UNSENT = 10;

export class EarlierDrafts extends EventTarget {
  #unsent = new Map(); // by storage key, the oldest first
  #refused = new Set(); // keys that the server will not take, as for their size

  /** Sends a "change" event when the list has grown. */
  constructor({ path, owner, starter }) {
    super();
    Object.assign(this, { path, starter, prefix: `earlier:${owner}:${path}:` });
    const left = keysUnder(this.prefix).map((key) => [key, recall(key)]);
    this.#unsent = new Map(left.filter(([, draft]) => draft).sort(([, a], [, b]) => a.kept_at - b.kept_at));
  }

  keep(code, reason) {
    if (["", this.starter.trim()].includes(code.trim())) return;
    for (const [key, draft] of this.#unsent) if (draft.code === code) this.#forget(key);
    if (this.#unsent.size >= MOST_UNSENT) this.#forget(this.#unsent.keys().next().value);
    const [key, draft] = [newKey(this.prefix), { code, reason, kept_at: Date.now() }];
    this.#unsent.set(key, draft);
    remember(key, draft);
    this.dispatchEvent(new Event("change"));
  }

  get waiting() {
    return [...this.#unsent.keys()].some((key) => !this.#refused.has(key));
  }

  /** Whether closing the tab now would lose none of them. */
  get safe() {
    return [...this.#unsent].every(([key, draft]) => remember(key, draft));
  }

  async send() {
    for (const [key, { code, reason }] of this.#unsent) {
      if (this.#refused.has(key)) continue;
      try {
        await api("POST", this.path, { code, reason });
        this.#forget(key);
      } catch (error) {
        if (error.temporary || error.status === 401) throw error;
        this.#refused.add(key);
      }
    }
  }

  /** Resolves to the drafts, the newest first, and to the error if the server's are missing from them. */
  async list() {
    const unsent = [...this.#unsent.values()].reverse();
    try {
      const stored = await api("GET", this.path);
      return { drafts: [...unsent, ...stored.filter(({ code }) => !unsent.some((each) => each.code === code))] };
    } catch (error) {
      return { drafts: unsent, error };
    }
  }

  #forget(key) {
    this.#unsent.delete(key);
    remember(key, null);
  }
}
