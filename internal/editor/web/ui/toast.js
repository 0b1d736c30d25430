/** @import {Finding} from "../core/types.js" */
import { isCancelled } from "../core/api.js";
import { iconButton } from "./buttons.js";
import { fill, h } from "./dom.js";
import { describe, findingOf } from "./findings.js";
import { icon } from "./icons.js";

const element = h("div", { class: "toast", role: "alert", popover: "manual" });
let timer = 0;

/**
 * @param {Node[]} content
 * @param {number} seconds
 */
function show(content, seconds) {
  const hide = () => element.remove();
  // All that lies outside a modal dialog is out of reach, so the notice goes inside.
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  host.append(fill(element, ...content, iconButton("close", "Dismiss", hide)));
  element.showPopover();
  clearTimeout(timer);
  timer = setTimeout(hide, seconds * 1000);
}

/** @param {string} message Says that something went well. */
export const confirmDone = (message) => show([h("span", "sign good", icon("done")), h("span", "finding-words", message)], 3);

/** @param {Finding} finding */
export const notify = (finding) => show(describe(finding), 10);

/** Shows every error that nothing else has handled, so that no action fails in silence. */
export function showFailures() {
  addEventListener("unhandledrejection", (event) => {
    const finding = findingOf(event.reason);
    if (!isCancelled(event.reason)) notify(finding);
    if (isCancelled(event.reason) || finding.id !== "page-fault") event.preventDefault();
  });
  addEventListener("error", ({ error }) => error && notify(findingOf(error)));
}
