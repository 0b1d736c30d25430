// The height filter, for maps of several levels. It holds for every view.

/** @import {State} from "../core/store.js" */
/** @import {LayoutView, Vec2} from "../core/types.js" */
import { following } from "../actions/selecting.js";
import { define } from "../core/commands.js";
import { showHeights } from "../core/selection.js";
import { store } from "../core/store.js";
import { rounded } from "../core/words.js";
import { iconButton } from "../ui/buttons.js";
import { h, live, text, when } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** Floors that are nearer to each other than this, in metres, are one level. */
const STOREY = 1.5;

/**
 * Returns the ranges of height in which floors lie, from the lowest up.
 * @param {LayoutView} layout
 */
function levelsOf({ rooms }) {
  /** @type {Vec2[]} */
  const levels = [];
  for (const floor of rooms.map(({ floor }) => floor).sort((a, b) => a - b)) {
    const last = levels.at(-1);
    if (last && floor - last[0] < STOREY) last[1] = floor;
    else levels.push([floor, floor]);
  }
  return levels;
}

/** @param {Readonly<State>} state */
function nextLevel({ document, heights }) {
  const choices = [null, ...levelsOf(document.layout)];
  showHeights(following(choices, (level) => String(level) === String(heights), 1) ?? null);
}

define("View", [{ id: "next-level", title: "Show one level, or the next", keys: ["Y"], run: nextLevel }]);

export function heightFilter() {
  /** @type {Vec2} */
  let span = [0, 0];
  let several = false;
  store.watch(["document"], ({ document: { layout } }) => {
    several = levelsOf(layout).length > 1;
    if (layout.rooms.length === 0) return;
    const floors = layout.rooms.map(({ floor }) => floor);
    span = [Math.floor(Math.min(...floors)), Math.ceil(Math.max(...floors))];
  });
  const sliders = ["Lowest floor shown", "Highest floor shown"].map((label, end) => {
    const slider = h("input", { type: "range", step: 0.25, "aria-label": label });
    slider.addEventListener("input", () => {
      const [value, now] = [slider.valueAsNumber, store.state.heights ?? span];
      showHeights(end ? [Math.min(now[0], value), value] : [value, Math.max(now[1], value)]);
    });
    return live(slider, (_, { heights }) => Object.assign(slider, { min: span[0], max: span[1], value: (heights ?? span)[end] }));
  });
  const reset = iconButton("close", "Show all heights", () => showHeights(null));
  return when(
    // A walker sees what a player will.
    ({ heights, space, view }) => (several || heights) && !(space.walk && view === "3d"),
    h(
      "div",
      { class: "floating heights", role: "group", "aria-label": "Heights", title: "Floors shown (Y)" },
      icon("layers"),
      h("span", "range-pair", ...sliders),
      text(({ heights }) => (heights ? `${rounded(heights[0])} to ${rounded(heights[1])} m` : "All heights")),
      when(({ heights }) => heights, reset),
    ),
  );
}
