import { h } from "../ui/dom.js";

/**
 * Fills the pane with the 3D view. It is called once, when the pane is first shown.
 * @param {HTMLElement} pane
 * @param {{store: typeof import("../core/store.js").store, api: typeof import("../core/api.js").api}} _editor
 */
export function mount(pane, _editor) {
  pane.append(h("div", "empty", h("p", {}, "This build has no 3D view.")));
}
