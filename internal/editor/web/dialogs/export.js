/** @import {Finding} from "../core/types.js" */
/** @import {IconName} from "../ui/icons.js" */
import { define } from "../core/commands.js";
import { store } from "../core/store.js";
import { button } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { findingList } from "../ui/findings.js";
import { icon } from "../ui/icons.js";
import { hasMap, sizeOptions } from "./build.js";
import { mayReplace, pickFile } from "./files.js";
import { runIn } from "./job.js";

/** @type {[extension: string, icon: IconName, title: string, detail: string][]} */
const formats = [
  [".zip", "build", "Installer package", "For HoloPatcher and TSLPatcher, with any way back"],
  [".glb", "cube", "3D model", "For Blender and other engines, with textures and walkmesh"],
  [".png", "picture", "Floor plan", "A textured picture from above"],
];

/**
 * @param {Dialog} dialog
 * @param {string} extension
 */
async function exportAs(dialog, extension) {
  const { document, preferences } = store.state;
  const name = document.settings.id + extension;
  const path = await pickFile({ title: "Export to", action: "Export", folder: document.folder, extensions: [extension], name });
  if (!path) return;
  const { selfContained, compress } = preferences;
  /** @type {Finding[] | null} */
  let findings = null;
  try {
    findings = await mayReplace((overwrite) => runIn(dialog, "export", { path, overwrite, slim: !selfContained, compress }));
  } finally {
    if (!findings) offer(dialog);
  }
  if (!findings) return;
  const failed = findings.some(({ severity }) => severity === "error");
  dialog.title = failed ? "The map was not exported" : "The map is exported";
  const where = h("div", "finding", h("span", "sign good", icon("done")), h("span", "path", path));
  dialog.show([!failed && where, findingList(findings)], [button("Done", () => dialog.close(), { kind: "primary" })]);
}

/** @param {Dialog} dialog */
function offer(dialog) {
  const rows = formats.map(([extension, sign, title, detail]) =>
    h(
      "button",
      { type: "button", class: "list-row way", onclick: () => exportAs(dialog, extension) },
      icon(sign),
      h("span", "grow", title, h("small", {}, detail)),
      h("span", "badge code", extension),
    ),
  );
  dialog.show([h("div", {}, ...rows), sizeOptions()]);
}

define("File", [
  { id: "export", title: "Export…", keys: ["Ctrl+E"], enabled: hasMap, run: () => offer(new Dialog("Export", "medium")) },
]);
