import { defineTool } from "../core/tools.js";
import { dragHandle } from "../objects/outlines.js";
import { selectOrMove } from "./gestures.js";

defineTool({
  id: "select",
  title: "Select and move",
  key: "V",
  icon: "select",
  enabled: () => true,
  press: (plan, pixel, event) => dragHandle(plan, pixel, event) ?? selectOrMove(plan, pixel, event),
});
