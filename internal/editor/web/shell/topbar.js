/** @import {IconName} from "../ui/icons.js" */
import "../dialogs/build.js";
import "../dialogs/export.js";
import "../dialogs/project.js";
import { command, isEnabled, run } from "../core/commands.js";
import { areaName } from "../core/words.js";
import { commandButton, keyCaps } from "../ui/buttons.js";
import { h, live, text, when } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @type {[id: string, icon: IconName][][]} */
const menuItems = [
  [
    ["start", "home"],
    ["new", "file"],
    ["open", "folder"],
  ],
  [
    ["save", "save"],
    ["save-as", "copy"],
    ["project", "layers"],
    ["export", "export"],
  ],
  [
    ["modules", "game"],
    ["folders", "folder"],
  ],
  [["keys", "help"]],
];

function fileMenu() {
  const menu = h("div", { id: "file-menu", class: "menu", popover: "auto" });
  /** @param {[string, IconName]} item */
  const entry = ([id, name]) => {
    const onclick = () => {
      menu.hidePopover();
      return run(id);
    };
    const element = h("button", { type: "button", onclick }, icon(name), command(id).title, keyCaps(command(id).keys[0]));
    return live(element, () => element.toggleAttribute("disabled", !isEnabled(command(id))));
  };
  menu.append(...menuItems.map((items) => h("div", "menu-group", ...items.map(entry))));
  // Escape closes the menu, and must not clear the selection as well.
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && menu.matches(":popover-open") && event.stopPropagation(),
    true,
  );
  return [h("button", { type: "button", class: "button quiet", popovertarget: menu.id }, icon("menu"), "File"), menu];
}

/** @param {"undo" | "redo"} id */
function historyButton(id) {
  const element = commandButton(id, { icon: id });
  const plain = element.title;
  return live(element, (_, { document }) => {
    element.title = document[id] ? `${plain}: ${document[id]}` : plain;
  });
}

export function topBar() {
  const name = h(
    "h1",
    "map-name",
    text(({ document }) => document.file || areaName(document.settings)),
    when(({ document }) => document.dirty, h("span", { class: "badge", title: "Unsaved" }, "Unsaved")),
  );
  return h(
    "header",
    "top-bar",
    h(
      "div",
      "bar-group",
      h("img", { src: "icon.svg", alt: "kotorkit", width: 24, height: 24 }),
      ...fileMenu(),
      commandButton("save", { icon: "save" }),
      historyButton("undo"),
      historyButton("redo"),
      live(name, (_, { document }) => name.setAttribute("title", document.path)),
    ),
    h(
      "div",
      { class: "segments", role: "group", "aria-label": "View" },
      commandButton("view-plan", { icon: "plan", label: "Plan" }),
      commandButton("view-3d", { icon: "cube", label: "3D" }),
      commandButton("view-both", { icon: "split", label: "Both" }),
    ),
    h(
      "div",
      "bar-group end",
      commandButton("generate", { icon: "generate", label: "Generate" }),
      commandButton("finish", { icon: "finish", label: "Finish" }),
      commandButton("export", { icon: "export", label: "Export" }),
      h("span", "divider"),
      commandButton("build", { icon: "build", label: "Build", kind: "" }),
      commandButton("install", { icon: "play", label: "Install", kind: "primary" }),
    ),
  );
}
