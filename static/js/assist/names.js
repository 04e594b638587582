// Says what a name in the code stands for. It infers little: a value is a tensor unless its assignment says otherwise.
import { attributesOf, nameOf, outline, statementAt } from "./outline.js";

// What follows `name =` or `name:`, and the class that it suggests.
const CLUES = [
  [/^(\[|list\b|sorted\()/, "builtins.list"],
  [/^(\{|dict\b)/, "builtins.dict"],
  [/^(f?["']|str\b)/, "builtins.str"],
  [/^(np|numpy)\.|\.numpy\(\)\s*$/, "numpy.ndarray"],
  [/^(torch\.)?nn\.(?!Parameter|Buffer)[A-Z]/, "torch.nn.Module"],
];
// Far enough back for any one function.
const REACH = 4000;

export class Library {
  /** `offered` and `forbidden` are as the server gives them. `functions` are the exercise's. */
  constructor(offered, forbidden, functions) {
    this.offered = new Map(Object.entries(offered));
    this.rules = forbidden.map((rule) => ({ ...rule, names: new Set(rule.names) }));
    this.functions = functions;
  }

  /** What can follow the dot at `dot`: `entries` by name, and the dotted name of their `owner`. */
  membersAt(state, dot) {
    const chain = chainBefore(state, dot);
    const [root, ...rest] = chain.split(".");
    const statement = statementAt(state, dot);
    if (chain === "self" && statement?.name === "ClassDefinition") {
      const isModule = /^.*\bModule\b/.test(state.sliceDoc(statement.from, statement.from + 200));
      const inherited = isModule && this.offered.get("torch.nn.Module");
      return { owner: "self", entries: { ...inherited, ...attributesOf(state, statement) } };
    }
    const module = outline(state).imports.get(root);
    return this.membersOf(module ? [module, ...rest].join(".") : classOf(state, chain, dot));
  }

  membersOf(owner) {
    return { owner, entries: this.offered.get(owner) ?? {} };
  }

  /** The entry for the name that ends at `end`, with its `name`. Null if nothing is known of it. */
  lookUp(state, end) {
    const name = chainBefore(state, end).split(".").at(-1);
    const start = end - name.length;
    const { imports, globals } = outline(state);
    let entry;
    if (state.sliceDoc(start - 1, start) === ".") entry = own(this.membersAt(state, start - 1).entries, name);
    else if (imports.has(name)) entry = this.entry(imports.get(name));
    else entry = globals.get(name) ?? this.entry(`builtins.${name}`);
    return entry?.doc || entry?.signatures ? { ...entry, name } : null;
  }

  entry(dotted) {
    const dot = dotted.lastIndexOf(".");
    return own(this.membersOf(dotted.slice(0, dot)).entries, dotted.slice(dot + 1));
  }

  /** A test of whether a dotted name may be used at `position`. A helper is held to every rule. */
  allowedAt(state, position) {
    const statement = statementAt(state, position);
    const place = statement && nameOf(state, statement);
    const covers = ({ functions }) => !functions.length || functions.includes(place);
    const rules = this.functions.includes(place) ? this.rules.filter(covers) : this.rules;
    return (dotted) => !rules.some(({ names }) => names.has(dotted));
  }
}

/** The dotted name that ends at `position`, such as `torch.nn`. After a call or an index, it begins with a dot. */
function chainBefore(state, position) {
  const start = Math.max(state.doc.lineAt(position).from, position - 100);
  return state.sliceDoc(start, position).match(/[\p{L}\p{N}_.]*$/u)[0];
}

function classOf(state, chain, position) {
  if (/["']/.test(state.sliceDoc(position - 1, position))) return "builtins.str";
  const assignment = new RegExp(`(?<![\\w.])${chain.replaceAll(".", "\\.")} *(?::|=(?!=)) *(?=(.*))`, "g");
  const value = chain && [...state.sliceDoc(Math.max(0, position - REACH), position).matchAll(assignment)].at(-1)?.[1];
  return CLUES.find(([clue]) => value && clue.test(value))?.[1] ?? "torch.Tensor";
}

const own = (entries, name) => (Object.hasOwn(entries, name) ? entries[name] : undefined);
