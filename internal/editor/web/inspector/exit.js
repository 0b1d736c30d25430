/** @import {State} from "../core/store.js" */
/** @import {IndoorExit, WayBack} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { refusal } from "../core/api.js";
import { inTurn } from "../core/queue.js";
import { pickArrival, pickWayBack } from "../dialogs/exit.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, text, when } from "../ui/dom.js";
import { keyed, note, numberField, pointField, textField } from "../ui/fields.js";
import { moduleSuggestions, suggestingField } from "./catalogue.js";

/** @type {WayBack} What the hidden fields show while there is no way back. */
const NOWHERE = { position: [0, 0, 0], facing: 0 };

/**
 * @param {(state: Readonly<State>) => IndoorExit} exit
 * @param {(change: (exit: IndoorExit) => Partial<IndoorExit>) => unknown} update
 */
export function exitFields(exit, update) {
  /** @type {(key: "module" | "waypoint" | "label") => Binding<string>} */
  const words = (key) => ({ get: (state) => exit(state)[key] ?? "", set: (value) => update(() => ({ [key]: value.trim() })) });
  /**
   * @template T
   * @param {(exit: IndoorExit) => Promise<T | null>} pick
   * @param {(picked: T) => Partial<IndoorExit>} change
   */
  const picking = (pick, change) => async () => {
    const now = await inTurn(exit); // with the module that was typed a moment ago
    if (!now.module) throw refusal("no-module", "the exit names no module yet", "Choose the module that it leads to first.");
    const picked = await pick(now);
    if (picked !== null) await update(() => change(picked));
  };
  /** @param {Readonly<State>} state */
  const back = (state) => exit(state).way_back ?? NOWHERE;
  /** @param {(old: WayBack) => Partial<WayBack>} change */
  const moveBack = (change) => update(({ way_back: old }) => ({ way_back: old && { ...old, ...change(old) } }));
  /** @param {Readonly<State>} state */
  const hasBack = (state) => exit(state).way_back;

  const arrival = h(
    "div",
    "row",
    h(
      "div",
      "grow",
      textField("Arrive at", words("waypoint"), { class: "code", placeholder: "The way back", title: "A waypoint's tag" }),
    ),
    iconButton(
      "target",
      "Pick a waypoint on its plan",
      picking(pickArrival, (waypoint) => ({ waypoint })),
    ),
  );
  const wayBack = h(
    "div",
    "fields",
    h(
      "div",
      "field",
      h("span", "field-name", "Way back"),
      h(
        "div",
        "row",
        text((state) => (!hasBack(state) ? "None" : back(state).trigger ? "Floor" : "Door"), "grow muted"),
        when(
          hasBack,
          iconButton("close", "Remove the way back", () => update(() => ({ way_back: undefined }))),
        ),
        button(
          "Pick…",
          picking(pickWayBack, (way_back) => ({ way_back })),
        ),
      ),
    ),
    when(hasBack, note("An exported installer package adds it to the other module. Install does not.")),
    when(
      hasBack,
      h(
        "details",
        {},
        h("summary", {}, "Its exact place"),
        pointField(
          "Position there",
          (state) => back(state).position,
          (change) => moveBack(({ position }) => ({ position: change(position) })),
        ),
        numberField(
          "Facing",
          { get: (state) => back(state).facing, set: (facing) => moveBack(() => ({ facing })) },
          { unit: "°" },
        ),
      ),
    ),
  );
  return h(
    "div",
    { class: "fields", "data-key": "exit" },
    keyed("exit.module", suggestingField("Module", words("module"), moduleSuggestions, { class: "code" })),
    keyed("exit.way_back", wayBack),
    keyed("exit.waypoint", arrival),
    textField("Door label", words("label")),
  );
}
