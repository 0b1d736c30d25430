// Mends a component in its kit. Nothing is written until "Save to the kit".

/** @import {State} from "../core/store.js" */
/** @import {ComponentView, HookView, KitView, Vec2} from "../core/types.js" */
/** @import {Binding} from "../ui/fields.js" */
import { api, refusal } from "../core/api.js";
import { define } from "../core/commands.js";
import { showAnswer } from "../core/document.js";
import { planDistance } from "../core/geometry.js";
import { findRoom } from "../core/layout.js";
import { inTurn } from "../core/queue.js";
import { shapeEvents, shapeOf } from "../core/shapes.js";
import { rounded } from "../core/words.js";
import { doorOf, doorOption, doorsOf } from "../inspector/choices.js";
import { Camera } from "../plan/camera.js";
import { HANDLE, ink, Pen } from "../plan/pen.js";
import { button, iconButton } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h, live, refresh, text, when } from "../ui/dom.js";
import { field, note, numberField } from "../ui/fields.js";
import { pickerField } from "../ui/picker.js";
import { confirmDone } from "../ui/toast.js";

/** @typedef {{from?: number, at?: Vec2, door: number}} Wanted */
/** @typedef {{wanted: Wanted, placed: HookView, row?: HTMLElement}} Hook It stays the same value while others come and go. */

class HookEditor {
  /** @type {Hook[]} */
  hooks = [];
  /** @type {{hook?: Hook, start: Vec2, at: Vec2} | null} */
  held = null;
  /** Whether the last value that was typed was refused. */
  refused = false;
  pen = new Pen(
    h("canvas", { class: "viewport", role: "img", "aria-label": "The room from above, with its hooks" }),
    new Camera(() => this.draw()),
  );
  list = h(
    "div",
    "hooks",
    when(() => this.hooks.length === 0, note("This room has no hooks.")),
  );

  /**
   * @param {KitView} kit
   * @param {ComponentView} component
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

  async load() {
    const placed = await api.call("try-mend", this.component);
    this.hooks = placed.map((view, from) => ({ wanted: { from, door: view.door }, placed: view }));
    this.#show();
  }

  /**
   * Has the server put the hooks on the floor's rim, in its turn. What it refuses changes nothing.
   * @param {(hooks: Map<Partial<Hook>, Wanted>) => unknown} change
   */
  #change(change) {
    return inTurn(async () => {
      /** @type {Map<Partial<Hook>, Wanted>} */
      const next = new Map(this.hooks.map((hook) => [hook, hook.wanted]));
      change(next);
      try {
        const placed = await api.call("try-mend", { ...this.component, hooks: [...next.values()] });
        for (const hook of this.hooks) if (!next.has(hook)) hook.row?.remove();
        this.hooks = [...next].map(([hook, wanted], i) => Object.assign(hook, { wanted, placed: placed[i] }));
        this.refused = false;
      } finally {
        this.#show();
      }
    });
  }

  /**
   * @param {Hook} hook
   * @param {() => Partial<Wanted>} patch
   */
  #alter(hook, patch) {
    return this.#change((hooks) => hooks.has(hook) && hooks.set(hook, { ...hook.wanted, ...patch() }));
  }

  #show() {
    for (const hook of this.hooks) hook.row ??= this.list.appendChild(this.#row(hook));
    refresh();
    this.draw();
  }

  /** @param {Hook} hook */
  #row(hook) {
    const name = () => `Hook ${this.hooks.indexOf(hook)}`;
    const remove = iconButton("trash", "Remove", () => this.#change((hooks) => hooks.delete(hook)));
    const { kit } = this;
    /** @type {Binding<string>} */
    const door = {
      get: () => `${hook.placed.door} of ${kit.id}`,
      set: (value) => this.#alter(hook, () => ({ door: doorOf(value)?.index })),
    };
    const doorName = () => (kit.doors[hook.placed.door] ? doorOption(kit, hook.placed.door).name : "None");
    const coordinates = ["X", "Y"].map((label, axis) =>
      numberField(label, {
        get: () => hook.placed.position[axis],
        set: (value) =>
          this.#alter(hook, () => {
            this.refused = true; // until the server has taken it
            return { at: /** @type {Vec2} */ (hook.placed.position.slice(0, 2).with(axis, value)) };
          }),
      }),
    );
    const width = text(
      () => (hook.placed.astray ? "not at the floor's edge" : `${rounded(hook.placed.width)} m wide`),
      "grow muted",
    );
    const row = h(
      "div",
      { class: "hook", role: "group" },
      h("div", "row", h("strong", {}, text(name)), width, remove),
      h("div", "row", ...coordinates),
      pickerField("Door", door, () => doorsOf([kit]), doorName),
    );
    return live(row, () => {
      row.ariaLabel = name();
      remove.ariaLabel = `Remove ${name().toLowerCase()}`;
    });
  }

  /** Returns the middle of the edge of the floor that is farthest from any hook. */
  #freeEdge() {
    const [rim = [0, 0]] = shapeOf(this.component.shape)?.outline ?? [];
    const middles = Array.from(
      { length: rim.length / 2 },
      (_, i) => /** @type {Vec2} */ ([0, 1].map((axis) => (rim[2 * i + axis] + rim[(2 * i + 2 + axis) % rim.length]) / 2)),
    );
    /** @param {Vec2} point */
    const clearance = (point) => Math.min(1e6, ...this.hooks.map(({ placed }) => planDistance(placed.position, point)));
    return middles.reduce((best, point) => (clearance(point) > clearance(best) ? point : best));
  }

  /** @param {Vec2} [at] Without it, the hook starts on a free edge, to be moved by its numbers. */
  add(at) {
    return this.#change((hooks) => hooks.set({}, { at: at ?? this.#freeEdge(), door: this.hooks.at(-1)?.wanted.door ?? 0 }));
  }

  /** @param {PointerEvent} event */
  #down({ offsetX, offsetY, pointerId }) {
    const at = /** @type {Vec2} */ ([offsetX, offsetY]);
    const hook = this.hooks.findLast(({ placed }) => planDistance(this.pen.camera.toScreen(placed.position), at) < 2 * HANDLE);
    this.held = { hook, start: at, at };
    this.pen.canvas.setPointerCapture(pointerId);
  }

  #up() {
    if (!this.held) return undefined;
    const { hook, start, at: pixel } = this.held;
    const at = this.pen.camera.toWorld(pixel);
    this.held = null;
    if (!hook) return this.add(at);
    return planDistance(start, pixel) > 3 ? this.#alter(hook, () => ({ at })) : this.draw();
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
    this.hooks.forEach(({ placed: hook }, index) => {
      const [at, colour] = [
        held?.hook?.placed === hook ? held.at : pen.camera.toScreen(hook.position),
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
  const room = rooms.length === 1 ? findRoom(document.layout, rooms[0]) : null;
  const kit = library?.kits.find(({ id }) => id === room?.kit);
  const component = kit?.components.find((c) => c.component === room?.component);
  return kit && component && !component.fault ? { kit, component } : null;
}

/** @param {Readonly<State>} state */
async function showMend(state) {
  const { kit, component } = /** @type {{kit: KitView, component: ComponentView}} */ (selectedComponent(state));
  const editor = new HookEditor(kit, component);
  await editor.load();
  const dialog = new Dialog(`Mend ${component.name}`, "mend");
  const name = h("input", { type: "text", value: component.name, required: true });
  const save = async () => {
    await inTurn(async (_, select) => {
      if (editor.refused) {
        editor.refused = false;
        throw refusal(
          "not-mended",
          "nothing was saved, since the last number that you typed was refused",
          "Look at the hooks, and save again.",
        );
      }
      showAnswer(
        await api.call("mend", { ...component, name: name.value, hooks: editor.hooks.map(({ wanted }) => wanted) }),
        select,
      );
    });
    dialog.close();
    confirmDone(`Saved in the kit ${kit.name}`);
  };
  const advice = note("A hook is where another room can join. Click the edge of the floor to add one, and drag one to move it.");
  const warning = h("span", "grow muted", "This changes the room in every map that uses it, and is not undone by Undo.");
  dialog.show(
    [
      editor.pen.canvas,
      h(
        "div",
        "mend-side",
        field("Name", name),
        advice,
        editor.list,
        button("Add a hook", () => editor.add(), { icon: "plus" }),
      ),
    ],
    [warning, button("Cancel", () => dialog.close(), { kind: "quiet" }), button("Save to the kit", save, { kind: "primary" })],
  );
  shapeEvents.addEventListener("load", () => editor.frame(), { signal: dialog.signal });
  addEventListener("resize", () => editor.frame(), { signal: dialog.signal });
  editor.frame();
}

define("Kits", [
  { id: "mend", title: "Mend the selected room in its kit", keys: ["F2"], enabled: selectedComponent, run: showMend },
]);
