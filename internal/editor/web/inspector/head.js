/** @import {State} from "../core/store.js" */
import { select } from "../core/queue.js";
import { button } from "../ui/buttons.js";
import { h, text } from "../ui/dom.js";

/**
 * Returns the heading of a selection's panel, with the way back to the map's settings.
 * @param {(state: Readonly<State>) => string} title
 */
export const head = (title) =>
  h(
    "header",
    "panel-head",
    h("h2", {}, text(title)),
    button("Map settings", () => select({}), { icon: "left", kind: "quiet" }),
  );
