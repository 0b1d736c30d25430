// Labelled controls that show a value from the store and hand back what a person makes of it.

/** @import {State} from "../core/store.js" */
/** @import {Vec3} from "../core/types.js" */
/** @import {Attributes, Child} from "./dom.js" */
import { store } from "../core/store.js";
import { rounded } from "../core/words.js";
import { fill, h, live } from "./dom.js";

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
 * @param {Binding<string>} binding
 * @param {Attributes} attributes
 */
function input({ get, set }, attributes) {
  let editing = false;
  const element = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  const show = () => {
    if (!editing) element.value = get(store.state);
  };
  element.addEventListener("input", () => {
    editing = true;
  });
  element.addEventListener("change", async () => {
    editing = false;
    try {
      await set(element.value);
    } finally {
      show(); // what was refused goes back to what holds
    }
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    editing = false;
    show();
  });
  return live(element, show);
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
  /** @param {string} typed */
  const commit = (typed) => (typed !== "" && element.reportValidity() ? set(Number(typed)) : undefined);
  /** @type {HTMLInputElement} */
  const element = input({ get: (state) => rounded(get(state), 3), set: commit }, { type: "number", step: "any", ...attributes });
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

/**
 * @param {string} label
 * @param {Binding<Vec3>} binding Red, green and blue from 0 to 1.
 */
export function colourField(label, { get, set }) {
  /** @param {number} share */
  const hex = (share) =>
    Math.round(Math.min(Math.max(share, 0), 1) * 255)
      .toString(16)
      .padStart(2, "0");
  /** @param {string} value */
  const parse = (value) =>
    /** @type {Vec3} */ ([1, 3, 5].map((i) => Number(rounded(parseInt(value.slice(i, i + 2), 16) / 255, 4))));
  return field(
    label,
    input({ get: (state) => `#${get(state).map(hex).join("")}`, set: (value) => set(parse(value)) }, { type: "color" }),
  );
}

/**
 * @param {string} label
 * @param {Binding<boolean>} binding
 */
export function checkField(label, { get, set }) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", onchange: () => set(box.checked) });
  live(box, (_, state) => {
    box.checked = get(state);
  });
  return h("label", "check", box, h("span", {}, label));
}

/**
 * A value that is not among the choices is shown all the same.
 * @param {string} label
 * @param {Binding<string>} binding
 * @param {(state: Readonly<State>) => [value: string, label: string][]} choices
 */
export function choiceField(label, { get, set }, choices) {
  /** @type {HTMLSelectElement} */
  const list = h("select", { "aria-label": label, onchange: () => set(list.value) });
  let listed = "";
  live(list, (_, state) => {
    const [value, all] = [get(state), choices(state)];
    if (!all.some(([known]) => known === value)) all.push([value, value]);
    if (listed !== JSON.stringify(all)) fill(list, ...all.map(([value, name]) => h("option", { value }, name)));
    listed = JSON.stringify(all);
    list.value = value;
  });
  return field(label, list);
}
