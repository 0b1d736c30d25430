/** @import {Child} from "./dom.js" */
import { button, iconButton } from "./buttons.js";
import { fill, h, refresh } from "./dom.js";
import { field } from "./fields.js";
import { raiseToasts } from "./toast.js";

/** A modal window. Escape and its cross close it. */
export class Dialog {
  #closing = new AbortController();
  #title = h("h2");
  body = h("div", "dialog-body");
  footer = h("footer");

  /**
   * @param {string} title
   * @param {string} [kind] A class, which sets its size.
   */
  constructor(title, kind = "") {
    const header = h(
      "header",
      {},
      this.#title,
      iconButton("close", "Close", () => this.close()),
    );
    this.element = h("dialog", { class: kind, tabindex: -1, onclose: () => this.close() }, header, this.body, this.footer);
    this.title = title;
    document.body.append(this.element);
    this.element.showModal();
    this.element.focus();
    raiseToasts();
    /** Aborts when the dialog closes, and so cancels what was started for it. */
    this.signal = this.#closing.signal;
    /** @type {Promise<unknown>} */
    this.closed = new Promise((resolve) => this.signal.addEventListener("abort", resolve));
  }

  /** @param {string} title */
  set title(title) {
    this.#title.textContent = title;
    this.element.setAttribute("aria-label", title);
  }

  /**
   * @param {Child[]} body
   * @param {Child[]} [buttons]
   */
  show(body, buttons = []) {
    fill(this.body, ...body);
    fill(this.footer, ...buttons);
    refresh(); // what follows the store does so only while it is in the page
    /** @type {HTMLElement | null} */
    const first = this.element.querySelector("[autofocus]") ?? this.footer.querySelector(".primary");
    (first ?? this.element).focus();
    return this;
  }

  close() {
    this.element.close();
    this.element.remove();
    raiseToasts();
    this.#closing.abort();
  }
}

/**
 * Asks a question, and returns the label of the answer, or null for "Cancel".
 * @param {string} title
 * @param {string} question
 * @param {Record<string, string>} answers The kind of each answer's button, by its label.
 * @returns {Promise<string | null>}
 */
export async function ask(title, question, answers) {
  const dialog = new Dialog(title, "small");
  let chosen = null;
  /** @param {string} label */
  const choose = (label) => {
    chosen = label;
    dialog.close();
  };
  const buttons = Object.entries(answers).map(([label, kind]) => button(label, () => choose(label), { kind }));
  await dialog.show([h("p", {}, question)], [button("Cancel", () => dialog.close(), { kind: "quiet" }), ...buttons]).closed;
  return chosen;
}

/**
 * Asks for a line of text, and returns it, or null for "Cancel".
 * @param {string} title
 * @param {string} label
 * @param {string} action
 * @returns {Promise<string | null>}
 */
export async function askForText(title, label, action) {
  const dialog = new Dialog(title, "small");
  let typed = null;
  const done = () => {
    if (!input.reportValidity()) return;
    typed = input.value;
    dialog.close();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the button that gets the focus back
    done();
  };
  const input = h("input", { type: "text", required: true, autofocus: true, spellcheck: "false", onkeydown });
  const buttons = [button("Cancel", () => dialog.close(), { kind: "quiet" }), button(action, done, { kind: "primary" })];
  await dialog.show([field(label, input)], buttons).closed;
  return typed;
}
