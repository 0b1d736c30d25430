// Elements are only ever made here, from tags, attributes and text, so no name can become markup.

/** @import {State} from "../core/store.js" */
import { store } from "../core/store.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an element. An attribute such as onclick takes a listener, and one that is false is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** @type {WeakMap<Element, ((state: Readonly<State>) => void)[]>} */
const updates = new WeakMap();

/**
 * Keeps an element in step with the store while it is in the page. Unlike making it anew, that leaves
 * the focus, and a click that is under way, where they are.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {(element: E, state: Readonly<State>) => void} update
 */
export function live(element, update) {
  element.dataset.live = "";
  updates.set(element, [...(updates.get(element) ?? []), (state) => update(element, state)]);
  update(element, store.state);
  return element;
}

/** Brings every live element up to date. */
export function refresh() {
  for (const element of document.querySelectorAll("[data-live]")) {
    if (!element.isConnected) continue; // an earlier update has replaced it
    for (const update of updates.get(element) ?? []) update(store.state);
  }
}

/**
 * Shows an element only while a condition holds.
 * @template {HTMLElement} E
 * @param {(state: Readonly<State>) => unknown} condition
 * @param {E} element
 */
export const when = (condition, element) => live(element, (_, state) => element.toggleAttribute("hidden", !condition(state)));

/**
 * Returns a text that follows the store.
 * @param {(state: Readonly<State>) => string} get
 * @param {string} [className]
 */
export const text = (get, className = "") =>
  live(h("span", className), (span, state) => {
    if (span.textContent !== get(state)) span.textContent = get(state);
  });

/**
 * Fills an element anew whenever a key changes.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {(state: Readonly<State>) => unknown} key
 * @param {(state: Readonly<State>) => Child[]} make
 */
export function rebuilt(element, key, make) {
  /** @type {unknown} */
  let last = Symbol();
  return live(element, (_, state) => {
    if (last === key(state)) return;
    last = key(state);
    fill(element, ...make(state));
  });
}
