// Mends a component in its kit. Nothing is written until "Save to the kit".

/** @import {State} from "../core/store.js" */
/** @import {Component, Doorway, Kit, Vec2} from "../core/types.js" */
import { api } from "../core/api.js";
import { define } from "../core/commands.js";
import { change } from "../core/document.js";
import { planDistance } from "../core/geometry.js";
import { arrivals, shapeOf } from "../core/shapes.js";
import { rounded } from "../core/words.js";
import { doorName } from "../inspector/doorway.js";
import { Camera } from "../plan/camera.js";
import { HANDLE, ink, Pen } from "../plan/pen.js";
import { button, iconButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { choiceField, field, note, numberField } from "../ui/fields.js";
import { confirmDone } from "../ui/toast.js";

/** @typedef {{from?: number, at?: Vec2, door: number}} Wanted */
/** @typedef {Doorway & {door: number, astray: boolean}} Hook */

class Mender {
  /** @type {Wanted[]} */
  wanted = [];
  /** @type {Hook[]} */
  hooks = [];
  /** @type {{index: number, start: Vec2, at: Vec2} | null} */
  held = null;
  pen = new Pen(h("canvas", { role: "img", "aria-label": "The room from above, with its hooks" }), new Camera(() => this.draw()));
  list = h("div", "hooks");

  /**
   * @param {Kit} kit
   * @param {Component} component
   */
  constructor(kit, component) {
    this.kit = kit;
    this.component = component;
    const { canvas } = this.pen;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      if (this.held) this.held.at = [offsetX, offsetY];
      if (this.held) this.draw();
    });
    canvas.addEventListener("pointerup", () => this.#up());
  }

  /**
   * Has the server put the hooks on the floor's rim. What it refuses changes nothing.
   * @param {Wanted[]} [wanted] Without it, the hooks are the kit's.
   */
  async want(wanted) {
    try {
      this.hooks = await api.call("try-mend", { ...this.component, hooks: wanted });
      this.wanted = wanted ?? this.hooks.map(({ door }, from) => ({ from, door }));
    } finally {
      const focus = [...this.list.querySelectorAll("input, select, button")].indexOf(
        /** @type {Element} */ (document.activeElement),
      );
      fill(
        this.list,
        ...this.hooks.map((hook, index) => this.#row(hook, index)),
        this.hooks.length === 0 && note("This room has no hooks."),
      );
      /** @type {HTMLElement | undefined} */ (this.list.querySelectorAll("input, select, button")[focus])?.focus();
      this.draw();
    }
  }

  /**
   * @param {number} index
   * @param {Partial<Wanted>} patch
   */
  #alter(index, patch) {
    return this.want(this.wanted.with(index, { ...this.wanted[index], ...patch }));
  }

  /**
   * @param {Hook} hook
   * @param {number} index
   */
  #row({ position: [x, y], width, door, astray }, index) {
    const remove = iconButton("trash", `Remove hook ${index}`, () => this.want(this.wanted.toSpliced(index, 1)));
    const doors = () => this.kit.doors.map((_, i) => /** @type {[string, string]} */ ([String(i), doorName(this.kit, i)]));
    return h(
      "div",
      { class: "hook", role: "group", "aria-label": `Hook ${index}` },
      h(
        "div",
        "row",
        h("strong", {}, `Hook ${index}`),
        h("span", "grow muted", astray ? "not at the floor's edge" : `${rounded(width)} m wide`),
        remove,
      ),
      h(
        "div",
        "row",
        numberField("X", { get: () => x, set: (value) => this.#alter(index, { at: [value, y] }) }),
        numberField("Y", { get: () => y, set: (value) => this.#alter(index, { at: [x, value] }) }),
      ),
      choiceField("Door", { get: () => String(door), set: (value) => this.#alter(index, { door: Number(value) }) }, doors),
    );
  }

  /** @param {Vec2} [at] Without it, the hook starts at a corner of the floor, to be moved by its numbers. */
  add(at = /** @type {Vec2} */ (shapeOf(this.component.shape)?.outline[0]?.slice(0, 2) ?? [0, 0])) {
    return this.want([...this.wanted, { at, door: this.wanted.at(-1)?.door ?? 0 }]);
  }

  /** @param {PointerEvent} event */
  #down({ offsetX, offsetY, pointerId }) {
    const at = /** @type {Vec2} */ ([offsetX, offsetY]);
    const index = this.hooks.findLastIndex((hook) => planDistance(this.pen.camera.toScreen(hook.position), at) < 2 * HANDLE);
    this.held = { index, start: at, at };
    this.pen.canvas.setPointerCapture(pointerId);
  }

  #up() {
    if (!this.held) return undefined;
    const { index, start, at: pixel } = this.held;
    const at = this.pen.camera.toWorld(pixel);
    this.held = null;
    if (index < 0) return this.add(at);
    return planDistance(start, pixel) > 3 ? this.#alter(index, { at }) : this.draw();
  }

  frame() {
    const { camera, canvas } = this.pen;
    const shape = shapeOf(this.component.shape);
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
    if (shape) camera.show(shape.box, { zoom: true, atOnce: true, most: 40 });
  }

  draw() {
    const { pen, held } = this;
    pen.clear();
    pen.shape(this.component.shape, new DOMMatrix(), { textured: true, floor: ink.floor, rim: ink.door, width: 1.5 });
    this.hooks.forEach((hook, index) => {
      const [at, colour] = [
        held?.index === index ? held.at : pen.camera.toScreen(hook.position),
        hook.astray ? ink.near : ink.open,
      ];
      pen.span(hook, colour, 4, hook.astray ? [4, 4] : []);
      pen.disc(at, HANDLE + 2, ink.ground, colour);
      pen.label(String(index), at, colour);
    });
  }
}

/** @param {Readonly<State>} state */
function selectedComponent({ selection: { rooms }, document, library }) {
  const room = rooms.length === 1 ? document.layout.rooms[rooms[0]] : null;
  const kit = library?.kits.find(({ id }) => id === room?.kit);
  const component = kit?.components.find((c) => c.component === room?.component);
  return kit && component && !component.fault ? { kit, component } : null;
}

/** @param {Readonly<State>} state */
async function showMend(state) {
  const { kit, component } = /** @type {{kit: Kit, component: Component}} */ (selectedComponent(state));
  const mender = new Mender(kit, component);
  await mender.want();
  const dialog = new Dialog(`Mend ${component.name}`, "mend");
  const name = h("input", { type: "text", value: component.name, required: true });
  const save = async () => {
    await change("mend", { ...component, name: name.value, hooks: mender.wanted });
    dialog.close();
    confirmDone(`Saved in the kit ${kit.name}`);
  };
  const advice = note("A hook is where another room can join. Click the edge of the floor to add one, and drag one to move it.");
  const warning = h("span", "grow muted", "This changes the room in every map that uses it, and is not undone by Undo.");
  dialog.show(
    [
      mender.pen.canvas,
      h(
        "div",
        "mend-side",
        field("Name", name),
        advice,
        mender.list,
        button("Add a hook", () => mender.add(), { icon: "plus" }),
      ),
    ],
    [warning, button("Cancel", () => dialog.close(), { kind: "quiet" }), button("Save to the kit", save, { kind: "primary" })],
  );
  arrivals.addEventListener("load", () => mender.frame(), { signal: dialog.signal });
  addEventListener("resize", () => mender.frame(), { signal: dialog.signal });
  mender.frame();
}

define("Kits", [
  { id: "mend", title: "Mend the selected room in its kit", keys: ["F2"], enabled: selectedComponent, run: showMend },
]);
