/** @import {Vec2} from "../core/types.js" */

import { showAll } from "../actions/viewing.js";
import { define } from "../core/commands.js";
import { zoomAfterResize } from "../core/geometry.js";
import { prefer } from "../core/preferences.js";
import { store } from "../core/store.js";
import { tools } from "../core/tools.js";
import { commandButton } from "../ui/buttons.js";
import { h, text, when } from "../ui/dom.js";
import { numberField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { readableStep } from "./paint.js";
import { Plan } from "./surface.js";

/** The plan on the page, once there is one. Browser tests aim the pointer through its camera. */
export const current = { plan: /** @type {Plan | null} */ (null) };

/** @param {Plan} plan */
function defineKeys(plan) {
  const { camera } = plan;
  /** @type {(id: string, key: string, direction: Vec2) => Parameters<typeof define>[1][0]} */
  const panning = (id, key, [x, y]) => ({
    id: `pan-${id}`,
    title: `Pan ${id}, with no room selected`,
    keys: [key],
    run: () => camera.jump(camera.x + (x * 80) / camera.scale, camera.y + (y * 80) / camera.scale),
  });
  define("View", [
    { id: "zoom-in", title: "Zoom in", keys: ["+", "="], run: () => camera.zoom(1.4) },
    { id: "zoom-out", title: "Zoom out", keys: ["-"], run: () => camera.zoom(1 / 1.4) },
    panning("left", "ArrowLeft", [-1, 0]),
    panning("right", "ArrowRight", [1, 0]),
    panning("up", "ArrowUp", [0, 1]),
    panning("down", "ArrowDown", [0, -1]),
  ]);
  const dragging = { first: true, whileWalking: true, enabled: () => plan.moving && (plan.pressed || store.state.carrying) };
  define("While dragging", [
    { id: "drag-right", title: "Turn right", keys: ["R"], ...dragging, run: () => plan.moving?.turn(-90) },
    { id: "drag-left", title: "Turn left", keys: ["Shift+R"], ...dragging, run: () => plan.moving?.turn(90) },
    { id: "drag-mirror", title: "Mirror", keys: ["M"], ...dragging, run: () => plan.moving?.mirror() },
    {
      id: "drag-cancel",
      title: "Put it back",
      keys: ["Escape"],
      first: true,
      whileWalking: true,
      enabled: () => plan.pressed,
      run: () => plan.cancel(),
    },
  ]);
}

function toolbar() {
  /** @type {(name: "gridStep" | "angleStep") => import("../ui/fields.js").Binding<number>} */
  const step = (name) => ({ get: (state) => state.preferences[name], set: (value) => prefer({ [name]: value }) });
  const steps = h(
    "div",
    { id: "snap-steps", class: "menu steps", popover: "auto" },
    numberField("Grid step", step("gridStep"), { min: 0.01, max: 100, unit: "m" }),
    numberField("Turn step", step("angleStep"), { min: 0.1, max: 180, unit: "°" }),
  );
  const stepsLabel = text(({ preferences }) => `${preferences.gridStep} m · ${preferences.angleStep}°`);
  return h(
    "div",
    { class: "floating tools", role: "toolbar", "aria-label": "Tools" },
    ...[...tools.values()].map(({ id, icon }) => icon && commandButton(`tool-${id}`, { icon })),
    commandButton("library", { icon: "library" }),
    h("span", "divider"),
    commandButton("switch-magnet", { icon: "magnet" }),
    commandButton("switch-grid", { icon: "grid" }),
    commandButton("switch-angle", { icon: "angle" }),
    h(
      "button",
      { type: "button", class: "button quiet step-button", title: "Grid and turn steps", popovertarget: steps.id },
      stepsLabel,
    ),
    steps,
  );
}

/** @param {Plan} plan */
function viewControls(plan) {
  const ruler = h("span", "ruler");
  plan.addEventListener("drawn", () => {
    const metres = readableStep(0.1, plan.camera.scale, 24);
    const label = `${Number(metres.toFixed(1))} m`;
    if (ruler.textContent !== label) ruler.textContent = label;
    ruler.style.width = `${Math.round(metres * plan.camera.scale)}px`;
  });
  return h(
    "div",
    "corner",
    ruler,
    h(
      "div",
      { class: "floating", role: "toolbar", "aria-label": "Plan view" },
      commandButton("switch-textures", { icon: "picture" }),
      commandButton("zoom-out", { icon: "minus" }),
      commandButton("zoom-in", { icon: "plus" }),
      commandButton("fit", { icon: "fit" }),
    ),
  );
}

const emptyPlan = () =>
  when(
    (s) => s.document.layout.rooms.length === 0 && s.library && !s.task && !s.carrying,
    h(
      "div",
      "empty over-plan",
      icon("plan"),
      h("h2", {}, "An empty map"),
      h(
        "p",
        {},
        text((s) =>
          s.library?.kits.length
            ? "Click a room on the left to place it. Then pick what goes through each doorway."
            : "Rooms come from kits. Get one on the left to begin.",
        ),
      ),
      when(
        (s) => s.library?.kits.length,
        commandButton("generate", { icon: "generate", label: "Or generate a layout", kind: "" }),
      ),
    ),
  );

export function planPane() {
  const plan = new Plan();
  const { camera } = plan;
  current.plan = plan;
  defineKeys(plan);
  const pane = h("section", { class: "pane plan", "aria-label": "Plan" }, plan.map.canvas, plan.top.canvas);
  pane.append(emptyPlan(), toolbar(), viewControls(plan));

  let framed = 0; // the opening whose map the camera was last set on
  const frame = () => {
    if (camera.width === 0 || framed === store.state.document.opening) return;
    camera.jump(0, 0, 10);
    showAll(store.state);
    framed = store.state.document.opening;
  };
  store.watch(["document"], frame);
  store.watch(["reveal"], ({ reveal, document }) => {
    if (reveal && camera.width > 0) camera.show(reveal.box, { zoom: reveal.zoom, atOnce: framed !== document.opening });
  });
  let shownWidth = 0;
  new ResizeObserver(() => {
    Object.assign(camera, { width: pane.clientWidth, height: pane.clientHeight });
    const factor = zoomAfterResize(shownWidth, [camera.width, camera.height]);
    if (factor !== 1) camera.zoom(factor);
    shownWidth = camera.width || shownWidth;
    frame();
    plan.redraw(true);
    plan.draw(); // in this very frame, or the old image would show stretched
  }).observe(pane);
  return pane;
}
