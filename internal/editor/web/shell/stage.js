import { store } from "../core/store.js";
import { planPane } from "../plan/plan.js";
import { h, when } from "../ui/dom.js";
import { heightFilter } from "./heights.js";

/** Returns the plan and the 3D view. The latter loads when it is first shown, so the plan needs no WebGL. */
export function stage() {
  const space = h("section", { class: "pane", "aria-label": "3D view" });
  let mounted = false;
  store.watch(["view"], async ({ view }) => {
    if (view === "plan" || mounted) return;
    mounted = true;
    const { mount } = await import("../view3d/index.js");
    mount(space);
  });
  return h(
    "div",
    "stage",
    when((s) => s.view !== "3d", planPane()),
    when((s) => s.view !== "plan", space),
    heightFilter(),
  );
}
