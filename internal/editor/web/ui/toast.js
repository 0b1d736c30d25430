// Toasts. Every refusal that no dialog shows comes here, as a rejection that nothing has handled.

import { isCancelled } from "../core/api.js";
import { store } from "../core/store.js";
import { iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { describe, findingOf } from "./findings.js";
import { icon } from "./icons.js";

const MOST_TOASTS = 3;

const stack = h("div", { class: "toasts", popover: "manual" });

/** All that lies outside a modal dialog is out of reach, so the notices follow the topmost one. */
export function raiseToasts() {
  stack.remove();
  if (!stack.firstChild) return;
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(stack);
  stack.showPopover();
}

/**
 * A notice replaces only one of its own kind, so that "Saved" never covers a refusal.
 * @param {string} kind
 * @param {Node[]} content
 * @param {number} seconds
 */
function show(kind, content, seconds) {
  const hide = () => toast.remove();
  /** @type {HTMLElement} */
  const toast = h("div", { class: "toast", role: "alert", "data-kind": kind }, ...content, iconButton("close", "Dismiss", hide));
  const others = [...stack.children].filter((other) => other.getAttribute("data-kind") !== kind);
  stack.replaceChildren(...others.slice(1 - MOST_TOASTS), toast);
  raiseToasts();
  setTimeout(hide, seconds * 1000);
}

/** @param {string} message Says that something went well. */
export const confirmDone = (message) =>
  show("done", [h("span", "sign good", icon("done")), h("span", "finding-words", message)], 3);

/** @param {unknown} error */
function showFailure(error) {
  const finding = findingOf(error);
  show(finding.message, describe(finding), 12);
}

/** Shows every error that nothing else has handled, so that no action fails in silence. */
export function showFailures() {
  addEventListener("unhandledrejection", (event) => {
    if (!isCancelled(event.reason)) showFailure(event.reason);
    if (isCancelled(event.reason) || findingOf(event.reason).id !== "page-fault") event.preventDefault();
  });
  addEventListener("error", ({ error }) => error && showFailure(error));
  store.watch(
    ["note"],
    ({ note }) => note && show("note", [h("span", "sign", icon("note")), h("span", "finding-words", note.message)], 12),
  );
}
