// Labelled controls that show a value from the store and hand back what a person makes of it.

/** @import {State} from "../core/store.js" */
/** @import {Vec3} from "../core/types.js" */
/** @import {Attributes, Child} from "./dom.js" */
import { refusal } from "../core/api.js";
import { clamp } from "../core/geometry.js";
import { setTyping } from "../core/queue.js";
import { store } from "../core/store.js";
import { rounded } from "../core/words.js";
import { fill, h, live } from "./dom.js";

/** No number that a map holds is larger, unless its field says so. */
const LARGEST = 100_000;

/**
 * @template T
 * @typedef {{get: (state: Readonly<State>) => T, set: (value: T) => unknown}} Binding
 */

/**
 * @param {string} label
 * @param {...Child} controls
 */
export const field = (label, ...controls) => h("label", "field", h("span", "field-name", label), ...controls);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const section = (title, ...children) => h("section", "section", h("h3", {}, title), ...children);

/** @param {...Child} children */
export const note = (...children) => h("p", "note", ...children);

/**
 * Tells which key of the map's file an element edits, so that a problem can point it out.
 * @param {string} key
 * @param {HTMLElement} element
 */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** @param {string} key A finding's, such as "exit.way_back". Its field is shown, or else the one that it is part of. */
export function pointOut(key) {
  const fields = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);
  for (const element of fields) element.classList.remove("pointed-out");
  const found = fields.findLast(({ dataset }) => `${key}.`.startsWith(`${dataset.key}.`));
  found?.classList.add("pointed-out");
  found?.addEventListener("change", () => found.classList.remove("pointed-out"), { once: true });
  found?.scrollIntoView({ block: "nearest" });
}

/**
 * Ties a control to its value. From the first keystroke to the server's answer it shows what the person has made
 * of it, and then what holds, so a value that was refused goes back.
 * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} E
 * @param {E} element
 * @param {(state: Readonly<State>) => void} show
 * @param {() => unknown} send
 */
export function bind(element, show, send) {
  let [edited, pending] = [false, 0];
  const update = () => !edited && pending === 0 && element.isConnected && show(store.state);
  const commit = async () => {
    if (!edited) return;
    edited = false;
    setTyping(null);
    pending++;
    try {
      await send();
    } finally {
      pending--;
      update();
    }
  };
  element.addEventListener("input", () => {
    edited = true;
    setTyping(commit);
  });
  // Text that was typed and then put back as it was brings no "change".
  for (const type of ["change", "blur"]) element.addEventListener(type, commit);
  element.addEventListener("keydown", (event) => {
    if (/** @type {KeyboardEvent} */ (event).key !== "Escape" || !edited) return;
    edited = false;
    setTyping(null);
    update();
  });
  show(store.state);
  return live(element, update);
}

/**
 * @param {Binding<string>} binding
 * @param {Attributes} attributes
 */
function input({ get, set }, attributes) {
  const element = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  /** @param {Readonly<State>} state */
  const show = (state) => {
    if (element.value !== get(state)) element.value = get(state);
  };
  return bind(element, show, () => set(element.value));
}

/**
 * @param {string} label
 * @param {Binding<string>} binding
 * @param {Attributes} [attributes]
 */
export const textField = (label, binding, attributes = {}) => field(label, input(binding, { type: "text", ...attributes }));

/**
 * @param {Binding<number>} binding
 * @param {Attributes} attributes
 */
function numberInput({ get, set }, attributes) {
  const { min = -LARGEST, max = LARGEST, step = "any", "aria-label": label } = attributes;
  /** @param {string} typed */
  const commit = (typed) => {
    if (typed !== "" && element.validity.valid) return set(Number(typed));
    const wanted = `a ${step === 1 ? "whole " : ""}number from ${min.toLocaleString()} to ${max.toLocaleString()}`;
    throw refusal("bad-number", `${label} was not changed`, `Type ${wanted}.`);
  };
  /** @type {HTMLInputElement} */
  const element = input(
    { get: (state) => rounded(get(state), 3), set: commit },
    { type: "number", ...attributes, min, max, step },
  );
  return element;
}

/**
 * @param {string} label
 * @param {Binding<number>} binding
 * @param {Attributes & {unit?: string}} [attributes]
 */
export const numberField = (label, binding, { unit, ...attributes } = {}) =>
  field(
    label,
    h("span", "measure", numberInput(binding, { "aria-label": label, ...attributes }), unit && h("span", "unit", unit)),
  );

/**
 * @param {string} label
 * @param {Binding<number>} binding
 * @param {Attributes} attributes
 */
export const sliderField = (label, { get, set }, attributes) =>
  field(
    label,
    input({ get: (state) => String(get(state)), set: (value) => set(Number(value)) }, { type: "range", ...attributes }),
  );

/**
 * @param {string} label
 * @param {(state: Readonly<State>) => Vec3} get
 * @param {(change: (old: Vec3) => Vec3) => unknown} set
 */
export function pointField(label, get, set) {
  const axes = ["X", "Y", "Z"].map((name, axis) => {
    /** @type {Binding<number>} */
    const binding = {
      get: (state) => get(state)[axis],
      set: (value) => set((old) => /** @type {Vec3} */ (old.with(axis, value))),
    };
    return h("span", "measure axis", h("span", "unit", name), numberInput(binding, { "aria-label": `${label} ${name}` }));
  });
  return h("div", "field stacked", h("span", "field-name", label), h("div", "point", ...axes));
}

/** @param {string} value As "#rrggbb". */
export const parseColour = (value) =>
  /** @type {Vec3} */ ([1, 3, 5].map((i) => Number(rounded(parseInt(value.slice(i, i + 2), 16) / 255, 4))));

/**
 * @param {string} label
 * @param {Binding<Vec3>} binding Red, green and blue from 0 to 1.
 */
export function colourField(label, { get, set }) {
  /** @param {number} share */
  const hex = (share) =>
    Math.round(clamp(share, 0, 1) * 255)
      .toString(16)
      .padStart(2, "0");
  return field(
    label,
    input({ get: (state) => `#${get(state).map(hex).join("")}`, set: (value) => set(parseColour(value)) }, { type: "color" }),
  );
}

/**
 * @param {string} label
 * @param {Binding<boolean>} binding
 */
export function checkField(label, { get, set }) {
  const box = h("input", { type: "checkbox" });
  bind(
    box,
    (state) => Object.assign(box, { checked: get(state) }),
    () => set(box.checked),
  );
  return h("label", "check", box, h("span", {}, label));
}

/** @type {Map<string, unknown>} */
const switchedOff = new Map();

/**
 * Returns a check box for a group of settings. Ticking it again brings back the values that they had.
 * @template T
 * @param {string} label
 * @param {string} name Tells the group from all others of the map.
 * @param {(state: Readonly<State>) => T | null | undefined} get
 * @param {(change: (old: T | null | undefined) => T | undefined) => unknown} update
 * @param {T} usual
 */
export const groupSwitch = (label, name, get, update, usual) =>
  checkField(label, {
    get: (state) => Boolean(get(state)),
    set: (on) =>
      update((old) => {
        const key = `${store.state.document.opening} ${name}`;
        if (old) switchedOff.set(key, old);
        return on ? /** @type {T} */ (switchedOff.get(key) ?? usual) : undefined;
      }),
  });

/**
 * A value that is not among the choices is shown all the same.
 * @param {string} label
 * @param {Binding<string>} binding
 * @param {(state: Readonly<State>) => [value: string, label: string][]} choices
 */
export function choiceField(label, { get, set }, choices) {
  const list = h("select", { "aria-label": label });
  let listed = "";
  /** @param {Readonly<State>} state */
  const show = (state) => {
    const [value, all] = [get(state), choices(state)];
    if (!all.some(([known]) => known === value)) all.push([value, value]);
    if (listed !== JSON.stringify(all)) fill(list, ...all.map(([value, name]) => h("option", { value }, name)));
    listed = JSON.stringify(all);
    list.value = value;
  };
  bind(list, show, () => set(list.value));
  // After a choice with the mouse, the next letter is meant as a command and must not choose again.
  list.addEventListener("pointerdown", () => list.addEventListener("change", () => list.blur(), { once: true }));
  return field(label, list);
}
