// A call's signature while it is typed, and a name's docs under the pointer or on a key.
import { syntaxTree } from "@codemirror/language";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import { h, withCode } from "../dom.js";
import { finishProse } from "../prose.js";
import { activeParameter, callAt, splitSignature } from "./calls.js";

const PAUSE_MS = 40;

const show = StateEffect.define();

const shown = StateField.define({
  create: () => null,
  update(tip, { effects, changes, docChanged, selection }) {
    const effect = effects.find((each) => each.is(show));
    if (effect) return effect.value;
    if (docChanged) return tip && { ...tip, pos: changes.mapPos(tip.pos) };
    return selection ? null : tip;
  },
  provide: (field) => showTooltip.from(field),
});

export function docs(library) {
  let timer;
  const hide = (view) => {
    clearTimeout(timer);
    if (view.state.field(shown)) view.dispatch({ effects: show.of(null) });
  };
  return [
    shown,
    hoverTooltip((view, position, side) => aboutName(library, view.state, position, side), { hideOnChange: true }),
    // Looked up after a pause, so that no key press waits for it.
    EditorView.updateListener.of(({ view, docChanged }) => {
      if (!docChanged) return;
      clearTimeout(timer);
      timer = setTimeout(() => followCall(library, view), PAUSE_MS);
    }),
    // The handler returns nothing, so Esc also reaches the other handlers, such as Vim's.
    Prec.highest(EditorView.domEventHandlers({ keydown: ({ key }, view) => void (key === "Escape" && hide(view)) })),
    EditorView.domEventHandlers({ blur: (_, view) => void setTimeout(hide, 0, view) }),
    keymap.of([{ key: "Mod-Shift-Space", run: (view) => explain(library, view) }]),
  ];
}

/** `call`, if given, has its present argument in bold. */
export function card({ name, signatures = [], doc }, call) {
  const line = (signature) => {
    const { parameters, ending } = splitSignature(signature);
    const active = call ? activeParameter(parameters, call) : -1;
    const parts = parameters.map((text, place) => [place > 0 && ", ", place === active ? h("b", {}, text) : text]);
    return h("code.signature", {}, h("span.nf", {}, name), "(", parts, ending);
  };
  const piece = (text, index) => (index % 2 ? h("span.math", {}, text) : withCode(text));
  const pieces = doc?.split(/\$([^$]+)\$/).map(piece);
  const element = h("div.docs", {}, signatures.map(line), doc && h("p", {}, pieces));
  finishProse(element);
  return element;
}

function followCall(library, view) {
  const call = view.hasFocus && callAt(library, view.state, view.state.selection.main.head);
  const tip = call ? tooltip(call.open, card({ ...call.entry, doc: null }, call)) : null;
  if (tip || view.state.field(shown)) view.dispatch({ effects: show.of(tip) });
}

function explain(library, view) {
  const { state } = view;
  const { head } = state.selection.main;
  const call = callAt(library, state, head);
  const named = aboutName(library, state, head, -1) ?? aboutName(library, state, head, 1);
  const tip = named ?? (call && tooltip(call.open, card(call.entry, call)));
  if (tip) view.dispatch({ effects: [show.of(tip), EditorView.announce.of(tip.create().dom.textContent)] });
  return true;
}

function aboutName(library, state, position, side) {
  const { name, from, to } = syntaxTree(state).resolveInner(position, side);
  const entry = ["VariableName", "PropertyName"].includes(name) && library.lookUp(state, to);
  return entry ? { ...tooltip(from, card(entry)), end: to } : null;
}

const tooltip = (pos, dom) => ({ pos, above: true, create: () => ({ dom }) });
