// Asks which of two versions to keep. "This version" is always the one in the editor.
import { differences } from "./differences.js";
import { button, byId, fill, h, notice } from "./dom.js";

const QUESTION =
  "This draft has another version, from a different tab or device. Which do you want in the editor? " +
  "The one that you do not choose is kept under Drafts.";

export class Conflict {
  #other;
  #details = h("details", { open: "" });

  /** `keepsOwn` resolves to the learner's choice. */
  constructor(editor, otherCode) {
    this.editor = editor;
    this.keepsOwn = new Promise((resolve) => {
      const choose = (own) => () => {
        fill(byId("conflict"));
        editor.view.focus();
        resolve(own);
      };
      const choices = [button("Keep this version", choose(true)), button("Use the other version", choose(false))];
      const question = notice("warning", QUESTION, ...choices);
      question.append(this.#details);
      fill(byId("conflict"), question);
    });
    // A screen reader would read the whole preview out again at each key.
    this.#details.ariaLive = "off";
    this.show(otherCode);
    editor.onChangeWhileShown(this.#details, () => this.show(this.#other));
  }

  show(otherCode) {
    this.#other = otherCode;
    const { line, preview } = differences(otherCode, this.editor.code, "The other version");
    fill(this.#details, h("summary", {}, `The other version, from line ${line}`), preview);
  }
}
