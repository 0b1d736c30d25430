/** @import {Child} from "./dom.js" */
import { button, iconButton } from "./buttons.js";
import { fill, h } from "./dom.js";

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
    /** @type {HTMLElement | null} */
    const first = this.element.querySelector("[autofocus]") ?? this.footer.querySelector(".primary");
    (first ?? this.element).focus();
    return this;
  }

  close() {
    this.element.close();
    this.element.remove();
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
