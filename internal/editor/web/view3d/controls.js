// The buttons, readouts and messages that lie over the view.

/** @import {FrameBuilder} from "./frame-builder.js" */
/** @import {View} from "./view.js" */
import { findRoom } from "../core/layout.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { button, commandButton } from "../ui/buttons.js";
import { fill, h, when } from "../ui/dom.js";
import { findingRow } from "../ui/findings.js";
import { icon } from "../ui/icons.js";

export const toolbar = () =>
  h(
    "div",
    { class: "floating tools", role: "toolbar", "aria-label": "3D view" },
    commandButton("walk", { icon: "walk", label: "Walk" }),
    when(({ space }) => !space.walk, commandButton("library", { icon: "library" })),
    when(({ space }) => space.walk, commandButton("camera-here", { icon: "camera" })),
    h("span", "divider"),
    commandButton("space-cutAway", { icon: "cutAway" }),
    commandButton("space-bright", { icon: "sun" }),
    h("span", "divider"),
    commandButton("space-walkmesh", { icon: "mesh" }),
    commandButton("space-paths", { icon: "paths" }),
    commandButton("space-sight", { icon: "eye" }),
  );

export const framing = () =>
  when(
    ({ space }) => !space.walk,
    h(
      "div",
      { class: "floating space-framing", role: "toolbar", "aria-label": "3D camera" },
      commandButton("fit-selection", { icon: "target" }),
      commandButton("fit", { icon: "fit" }),
    ),
  );

/**
 * Keeps an element in step with the view: it is filled anew when its key changes, and hidden while that is empty.
 * @param {View} view
 * @param {HTMLElement} element
 * @param {() => string} keyOf
 * @param {(key: string) => import("../ui/dom.js").Child[]} [make]
 */
function following(view, element, keyOf, make = (key) => [key]) {
  let last = "";
  element.hidden = true;
  view.addEventListener("drawn", () => {
    const key = keyOf();
    if (key === last) return;
    last = key;
    fill(element, ...(key ? make(key) : []));
    element.hidden = !key;
  });
  return element;
}

/**
 * Names the walker's room, and gives the number by which problems know it.
 * @param {View} view
 */
function roomReadout(view) {
  const room = () => view.shown && findRoom(view.shown.layout, view.walker?.stance?.room);
  return following(
    view,
    h("div", "readout walker-room"),
    () => (room() ? `${room()?.number} ${room()?.name}` : ""),
    () => [h("strong", {}, room()?.name), h("small", {}, `number ${room()?.number}`)],
  );
}

/** @param {FrameBuilder | null} builder */
function sightWords(builder) {
  if (!builder?.space.sight) return "";
  if (builder.room === undefined) return "Select a room to see its VIS";
  const total = plural(builder.shown.layout.rooms.length, "room");
  return builder.seen ? `Draws ${builder.seen.size} of ${total}` : "";
}

/** @type {(sample: string, words: string) => HTMLElement[]} */
const legendEntry = (sample, words) => [h("span", `sample ${sample}`), h("span", {}, words)];

/**
 * Returns the words about where the walker is, what the overlays mean, and what is not there.
 * @param {View} view
 */
export function readouts(view) {
  const missing = () => [...(view.shown?.scene.findings ?? []), ...(view.screen.assets?.faults ?? [])];
  const line = (/** @type {string} */ name) => h("div", `readout ${name}`);
  return h(
    "div",
    "readouts",
    h(
      "div",
      { role: "status" },
      roomReadout(view),
      following(view, line("door-note"), () => view.walker?.stance?.note ?? ""),
    ),
    when(
      ({ space }) => space.walkmesh,
      h("div", "readout legend", ...legendEntry("floor", "Walkable"), ...legendEntry("link", "Link")),
    ),
    when(({ space }) => space.paths, h("div", "readout legend", ...legendEntry("path", "Paths"))),
    following(
      view,
      line("sight"),
      () => sightWords(view.builder),
      (words) => [h("span", {}, words), ...(view.builder?.seen ? legendEntry("unseen", "Not drawn") : [])],
    ),
    following(
      view,
      h("details", "readout missing"),
      () => String(missing().map(({ subject }) => subject)),
      () => [
        h("summary", {}, `${plural(missing().length, "thing")} cannot be shown`),
        h("div", {}, ...missing().map(findingRow)),
      ],
    ),
    following(view, line("loading"), () =>
      view.isLoading && view.screen.status === "ready" ? (view.shown?.scene.rough ? "Lighting…" : "Loading…") : "",
    ),
  );
}

/** @type {Record<string, [title: string, words: string]>} */
const notices = {
  absent: [
    "The 3D view needs WebGL 2",
    "This browser does not offer it. Switch on hardware acceleration in its settings, or update the graphics driver. The plan and all else work without it.",
  ],
  lost: ["The graphics card dropped the 3D view", "It is being brought back. Your map is safe, and the plan still works."],
  empty: ["Nothing to show yet", "Place a room, and it appears here as it will be built."],
};

/**
 * Returns what covers the view while it has nothing to draw, or nothing to draw with.
 * @param {View} view
 */
export function notice(view) {
  const cause = () => {
    const { proposal, document } = store.state;
    if (view.screen.status !== "ready") return view.screen.status;
    return (proposal ?? document).layout.rooms.length === 0 ? "empty" : "";
  };
  return following(view, h("div", { class: "empty space-notice", role: "alert" }), cause, (key) => [
    icon("cube"),
    h("h2", {}, notices[key][0]),
    h("p", {}, notices[key][1]),
    key === "absent" && button("Try again", () => view.screen.open()),
  ]);
}
