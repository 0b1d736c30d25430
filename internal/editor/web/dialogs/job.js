/** @import {EndpointName, Input} from "../core/api.js" */
/** @import {Dialog} from "../ui/dialog.js" */
import { api } from "../core/api.js";
import { button } from "../ui/buttons.js";
import { progressBar } from "../ui/findings.js";

/**
 * Runs a job with its progress in a dialog. Closing the dialog cancels it.
 * @template {EndpointName} Name
 * @param {Dialog} dialog
 * @param {Name} name
 * @param {Input<Name>} input
 */
export function runIn(dialog, name, input) {
  const bar = progressBar("Starting…");
  dialog.show([bar.element], [button("Cancel", () => dialog.close())]);
  return api.job(name, input, bar.update, dialog.signal);
}
