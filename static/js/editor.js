// CodeMirror, set up for Python. Its colours are in editor.css.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { faultLines, markFaults } from "./fault-lines.js";
import { highlighter, movedLine } from "./source.js";

const replacing = Annotation.define();
const undoHistory = new Compartment();
const optional = { keys: new Compartment(), wrap: new Compartment(), assistance: new Compartment() };
// A deletion of up to this many characters keeps no earlier draft, though it may be most of a tiny file.
const SMALL_DELETION = 8;

/**
 * Sends a "change" event after each edit. If the edit replaced the code or deleted most of it, a "replace" event comes
 * first. Its detail is `{ code, reason }`: what has left the editor, and why.
 */
export class Editor extends EventTarget {
  #code;

  constructor(parent, { code, label }) {
    super();
    this.view = new EditorView({
      parent,
      doc: code,
      extensions: [
        // First, so that their keys come before the usual ones.
        Object.values(optional).map((part) => part.of([])),
        EditorView.cspNonce.of(document.querySelector("script[nonce]").nonce),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        pythonLanguage,
        syntaxHighlighting(highlighter),
        lineNumbers(),
        editing(),
        EditorView.updateListener.of((update) => update.docChanged && this.#changed(update)),
      ],
    });
    letTabLeave(this.view);
  }

  get code() {
    return (this.#code ??= this.view.state.doc.toString());
  }

  /** One step in the undo history. Without a `reason`, no "replace" event is sent, so no earlier draft is kept. */
  replace(code, reason = null) {
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(code);
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: Math.min(selection.main.head, insert.length) },
      annotations: [isolateHistory.of("full"), replacing.of(reason)],
    });
  }

  /** Takes over what was written elsewhere. Ctrl+Z must not take that back, so the undo history starts again. */
  adopt(code, reason = null) {
    this.view.dispatch({ effects: undoHistory.reconfigure([]) });
    this.replace(code, reason);
    this.view.dispatch({ effects: undoHistory.reconfigure(history()) });
  }

  /** `part` is "keys", "wrap" or "assistance". */
  configure(part, extension) {
    this.view.dispatch({ effects: optional[part].reconfigure(extension) });
  }

  /** Calls `listener` after each edit, until `element` has left the page. */
  onChangeWhileShown(element, listener) {
    const call = () => (element.isConnected ? listener() : this.removeEventListener("change", call));
    this.addEventListener("change", call);
  }

  #changed(update) {
    this.#code = undefined;
    const reason = whyReplaced(update);
    const detail = reason && { code: update.startState.doc.toString(), reason };
    if (detail) this.dispatchEvent(new CustomEvent("replace", { detail }));
    this.dispatchEvent(new Event("change"));
  }

  /** `number` counts the lines of `code`, which the editor may have moved on from. */
  goToLine(number, code) {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(movedLine(number, code, this.code), doc.lines)));
    const anchor = line.to - line.text.trimStart().length;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.setTabFocusMode(false);
    this.view.focus();
  }

  /** Marks the lines where a run of `code` stopped, unless the editor has moved on from that code. */
  markFaults(code, lines) {
    this.view.dispatch({ effects: markFaults.of(code === this.code ? lines : []) });
  }

  /** Scrolls past the provided code, to the first of these functions. */
  showFunctions(names) {
    const start = this.code.search(new RegExp(`^(def|class) (${names.join("|")})\\b`, "m"));
    if (start < 0) return;
    this.view.dispatch({ selection: { anchor: start } });
    // `scrollIntoView` would move the whole page too, on a phone.
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(start).top,
      write: (top, view) => requestAnimationFrame(() => (view.scrollDOM.scrollTop = top - 12)),
    });
  }
}

function whyReplaced({ transactions, changes, startState }) {
  const given = transactions[0].annotation(replacing);
  if (given !== undefined) return given;
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed > Math.max(SMALL_DELETION, startState.doc.length / 2) ? "edit" : null;
}

function editing() {
  return [
    undoHistory.of(history()),
    drawSelection(),
    EditorState.allowMultipleSelections.of(true),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    faultLines,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    keymap.of([
      // The page runs the code on this key, so the editor must not insert its blank line.
      { key: "Mod-Enter", run: () => true },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  ];
}

// Tab moves on, and does not indent, after Esc and for someone who is only tabbing through the page.
// CodeMirror's own Esc lasts two seconds, and does nothing while text is selected.
function letTabLeave(view) {
  // Given a length of time, the mode also ends at any other key.
  const untilAnotherKey = () => view.setTabFocusMode(Infinity);
  addEventListener("keydown", ({ key, target }) => key === "Tab" && target !== view.contentDOM && untilAnotherKey());
  view.contentDOM.addEventListener("keydown", ({ key }) => key === "Escape" && untilAnotherKey());
  view.dom.addEventListener("pointerdown", () => view.setTabFocusMode(false));
}

// Left to itself, Chromium keeps the replaced text's colour in a style attribute, which the page's policy forbids.
function typeOverSelection({ inputType, data, cancelable }, view) {
  const { from, to } = view.state.selection.main;
  if (inputType !== "insertText" || !data || !cancelable || from === to) return false;
  const typing = () =>
    view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  const handlers = view.state.facet(EditorView.inputHandler);
  if (!handlers.some((handler) => handler(view, from, to, data, typing))) view.dispatch(typing());
  return true;
}
