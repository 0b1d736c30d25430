// The fields that objects, the doors of doorways and the area have in common.

/** @import {State} from "../core/store.js" */
/** @import {Marker, ObjectForm, TemplateSummary} from "../core/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Binding} from "../ui/fields.js" */
import { api, refusal } from "../core/api.js";
import { store } from "../core/store.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, live, rebuilt, refresh, when } from "../ui/dom.js";
import { checkField, choiceField, keyed, textField } from "../ui/fields.js";
import { pickTemplate } from "./library.js";

/** @typedef {Partial<Omit<NonNullable<Marker["object"]>, "exit">>} Settings */

/**
 * Something that has settings.
 * @typedef {object} Subject
 * @property {string} kind
 * @property {(state: Readonly<State>) => Settings} get
 * @property {(change: (old: Settings) => Settings) => unknown} update
 */

/** @type {Record<string, ObjectForm> | null} */
let forms = null;
api.call("object-forms").then((answer) => {
  forms = answer;
  refresh();
});

/**
 * Returns fields that depend on which settings and scripts a kind has.
 * @param {(forms: Record<string, ObjectForm>) => Child[]} make
 */
export const withForms = (make) =>
  rebuilt(
    h("div", "sections"),
    () => forms,
    () => (forms ? make(forms) : []),
  );

/** @type {TemplateSummary} */
const nothing = { name: "", inventory: [], fields: {} };
/** @type {Map<string, TemplateSummary>} */
const summaries = new Map();
addEventListener("focus", () => summaries.clear()); // the project's files may have changed meanwhile

/**
 * Returns what a subject's template has, which is nothing until the server has said.
 * @param {Subject} subject
 * @param {Readonly<State>} state
 */
export function inherited({ kind, get }, state) {
  const { template, story = true } = get(state);
  const key = JSON.stringify([state.workspace.game, kind, template, story]);
  if (template && !summaries.has(key)) {
    summaries.set(key, nothing);
    api.call("blueprint", { kind, template, story }).then((summary) => summaries.set(key, summary) && refresh());
  }
  return summaries.get(key) ?? nothing;
}

/**
 * Returns a text field that shows in grey what holds while it is empty.
 * @param {string} label
 * @param {Binding<string>} binding
 * @param {(state: Readonly<State>) => string | undefined} otherwise
 * @param {string} [className]
 */
export function overrideField(label, binding, otherwise, className = "code") {
  const field = textField(label, binding, { class: className });
  field.title = label;
  return live(field, (_, state) => field.querySelector("input")?.setAttribute("placeholder", otherwise(state) ?? ""));
}

/**
 * @param {Subject} subject
 * @param {"template" | "tag" | "name" | "conversation" | "key" | "note" | "store"} key
 * @returns {Binding<string>}
 */
export const textKey = ({ get, update }, key) => ({
  get: (state) => get(state)[key] ?? "",
  set: (value) => update(() => ({ [key]: value.trim() || undefined })),
});

/**
 * Returns the binding of a difficulty that may be left out.
 * @param {string} label
 * @param {(state: Readonly<State>) => number | undefined} get
 * @param {(value: number | undefined) => unknown} set
 * @returns {Binding<string>}
 */
const difficulty = (label, get, set) => ({
  get: (state) => String(get(state) ?? ""),
  set(typed) {
    if (/^\s*\d*\s*$/.test(typed) && Number(typed) <= 255) return set(typed.trim() ? Number(typed) : undefined);
    throw refusal("bad-number", `${label} was not changed`, "Type a whole number from 0 to 255, or nothing.");
  },
});

/**
 * Puts the button that opens the library beside a field.
 * @param {HTMLElement} field
 * @param {string} label
 * @param {() => unknown} choose
 */
export const withLibrary = (field, label, choose) =>
  h("div", "row", h("div", "grow", field), iconButton("library", label, choose));

/**
 * Returns a list of templates, which the library adds to.
 * @param {string} label
 * @param {string} kind
 * @param {(state: Readonly<State>) => string[]} get
 * @param {(change: (old: string[]) => string[]) => unknown} update
 */
export function templateList(label, kind, get, update) {
  const add = async () => {
    const chosen = await pickTemplate([kind]);
    if (chosen) await update((old) => [...old, chosen.template]);
  };
  /** @type {(name: string, i: number) => unknown} An earlier removal may have moved the row since it was drawn. */
  const remove = (name, i) =>
    update((old) => {
      const at = old[i] === name ? i : old.indexOf(name);
      return at < 0 ? old : old.toSpliced(at, 1);
    });
  /** @type {(name: string, i: number) => HTMLElement} */
  const row = (name, i) =>
    h(
      "li",
      "row",
      h("span", { class: "code grow", title: name }, name),
      iconButton("close", `Remove ${name}`, () => remove(name, i)),
    );
  return h(
    "div",
    "field stacked",
    h("div", "row", h("span", "field-name grow", label), button(`Add ${kind}`, add, { icon: "plus", kind: "quiet" })),
    rebuilt(
      h("ul", { class: "templates", "aria-label": label }),
      (state) => String(get(state)),
      (state) => get(state).map(row),
    ),
  );
}

/** @param {Subject} subject */
export function lockFields(subject) {
  const { get, update } = subject;
  const chooseKey = async () => {
    const chosen = await pickTemplate(["item"]);
    if (chosen) await update(() => ({ key: chosen.template }));
  };
  const key = overrideField(
    "Key",
    textKey(subject, "key"),
    (state) => inherited(subject, state).fields.KeyName || "An item, or a new name",
  );
  const picking = difficulty(
    "Difficulty",
    (state) => get(state).difficulty,
    (difficulty) => update(() => ({ difficulty })),
  );
  return [
    keyed("key", withLibrary(key, "Choose the key", chooseKey)),
    keyed(
      "difficulty",
      overrideField("Difficulty", picking, (state) => (get(state).key ? "Only the key opens it" : "Of picking the lock"), ""),
    ),
  ];
}

/** @type {[string, string][]} The rows of traps.2da that both games have. */
const traps = ["flash", "frag", "plasma", "gas"]
  .flatMap((mine) => ["Minor", "Average", "Deadly"].map((strength) => `${strength} ${mine} mine`))
  .map((name, row) => [String(row), name]);

/** @param {Subject} subject */
export function trapFields({ kind, get, update }) {
  /** @type {Binding<string>} */
  const type = {
    get: (state) => String(get(state).trap?.type ?? ""),
    set: (row) => update(({ trap }) => ({ trap: row ? { ...trap, type: Number(row) } : undefined })),
  };
  /** @type {(label: string, key: "detect" | "disarm") => HTMLElement} */
  const skill = (label, key) => {
    const binding = difficulty(
      label,
      (state) => get(state).trap?.[key],
      (value) => update(({ trap }) => ({ trap: trap && { ...trap, [key]: value } })),
    );
    return when(
      (state) => kind !== "trigger" && get(state).trap, // the game gives a mine on the floor those of its type
      overrideField(label, binding, () => "20", ""),
    );
  };
  return [
    keyed(
      "trap",
      choiceField("Trap", type, () => [["", "None"], ...traps]),
    ),
    skill("Detect", "detect"),
    skill("Disarm", "disarm"),
  ];
}

/** @param {Subject} subject */
export function factionField(subject) {
  const names = ["", "Hostile", "Friendly", "Hostile 2", "Friendly 2", "Neutral", "Insane"];
  /** @type {Binding<string>} */
  const binding = {
    get: (state) => String(subject.get(state).faction ?? ""),
    set: (row) => subject.update(() => ({ faction: row ? Number(row) : undefined })),
  };
  return choiceField("Faction", binding, (state) => {
    const { FactionID, Faction } = inherited(subject, state).fields;
    const own = names[Number(FactionID ?? Faction)];
    return names.map((name, row) => (row ? [String(row), name] : ["", own ? `${own}, as it is` : "As it is"]));
  });
}

/** @param {Subject} subject */
export const storyField = ({ get, update }) =>
  when(
    (state) => get(state).template,
    checkField("With its scripts and dialogue", {
      get: (state) => get(state).story !== false,
      set: (on) => update(() => ({ story: on ? undefined : false })),
    }),
  );

/**
 * @param {string} title
 * @param {boolean} open
 * @param {...Child} children
 */
const fold = (title, open, ...children) =>
  h("details", { class: "section", open }, h("summary", {}, title), h("div", "fields", ...children));

/**
 * Returns the fields of a subject's scripts, and those that reach any other GFF field.
 * @param {Subject} subject
 * @param {string[]} scripts Their labels.
 * @param {string} [whose] Tells these from others in the same panel.
 */
export function scriptsAndFields(subject, scripts, whose = "") {
  /** @param {Readonly<State>} state */
  const fieldsOf = (state) => subject.get(state).fields ?? {};
  /** @type {(label: string, value: unknown) => unknown} */
  const set = (label, value) => subject.update(({ fields }) => ({ fields: { ...fields, [label]: value } }));
  /** @param {string} label */
  const script = (label) =>
    overrideField(
      label.replace(/^(Mod_|Script)/, ""),
      { get: (state) => String(fieldsOf(state)[label] ?? ""), set: (name) => set(label, name.trim() || undefined) },
      (state) => inherited(subject, state).fields[label],
    );
  /** @param {Readonly<State>} state */
  const others = (state) => Object.keys(fieldsOf(state)).filter((label) => !scripts.includes(label));
  /** A value is JSON if it reads as that, and else text. @param {string} typed */
  const parse = (typed) => {
    try {
      return JSON.parse(typed);
    } catch {
      return typed;
    }
  };
  /** @param {unknown} value */
  const spell = (value) => (typeof value === "string" && parse(value) === value ? value : (JSON.stringify(value) ?? ""));
  /** @param {string} label */
  const other = (label) => {
    const binding = {
      get: (/** @type {State} */ state) => spell(fieldsOf(state)[label]),
      set: (/** @type {string} */ typed) => set(label, parse(typed)),
    };
    return h(
      "div",
      "row",
      h(
        "div",
        "grow",
        overrideField(label, binding, () => ""),
      ),
      iconButton("close", `Remove ${label}`, () => set(label, undefined)),
    );
  };
  /** @type {Binding<string>} It starts with the template's value. */
  const adding = {
    get: () => "",
    set: (label) => label.trim() && set(label.trim(), parse(inherited(subject, store.state).fields[label.trim()] ?? "0")),
  };
  const hasScript = scripts.some((label) => label in fieldsOf(store.state));
  return [
    scripts.length > 0 && fold(whose ? `${whose} scripts` : "Scripts", hasScript, ...scripts.map(script)),
    keyed(
      whose ? `${whose.toLowerCase()}_fields` : "fields",
      fold(
        whose ? `Other ${whose.toLowerCase()} fields` : "Other fields",
        others(store.state).length > 0,
        rebuilt(
          h("div", "fields"),
          (state) => String(others(state)),
          (state) => others(state).map(other),
        ),
        textField("Add field", adding, { class: "code", placeholder: "Its GFF label" }),
      ),
    ),
  ];
}
