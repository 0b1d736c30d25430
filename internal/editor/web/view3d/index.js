// The 3D view. The server sends the map as it will be built; see package view3d.

import { h } from "../ui/dom.js";
import { framing, notice, readouts, toolbar } from "./controls.js";
import { listenToMouse, listenToWalkingKeys } from "./input.js";
import { View } from "./view.js";

/** The view on the page, once there is one. Browser tests aim the pointer through its lens. */
export const current = { view: /** @type {View | null} */ (null) };

/**
 * Fills the pane with the 3D view. It is called once, when the pane is first shown.
 * @param {HTMLElement} pane
 */
export function mount(pane) {
  const surface = h("div", { class: "space-surface", tabindex: 0, role: "application", "aria-label": "The map in 3D" });
  pane.classList.add("space");
  pane.append(surface);
  const view = new View(surface);
  current.view = view;
  pane.append(toolbar(), framing(), readouts(view), notice(view));
  view.addEventListener("drawn", () => {
    surface.ariaBusy = String(view.isLoading);
    surface.classList.toggle("walking", view.walker !== null);
  });
  listenToMouse(surface, view);
  listenToWalkingKeys(view);
}
