/** @import {Finding, Progress} from "../core/types.js" */
/** @import {IconName} from "./icons.js" */
import { adviceFor } from "../core/advice.js";
import { Refusal } from "../core/api.js";
import { sentence } from "../core/words.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {unknown} error
 * @returns {Finding}
 */
export const findingOf = (error) =>
  error instanceof Refusal
    ? error.finding
    : {
        id: "page-fault",
        severity: "error",
        subject: "",
        message: String(error),
        remedy: "Load the page again. Your map is kept.",
      };

/**
 * Returns a finding's sign and words, for a row or a notice.
 * @param {Finding} finding
 */
export const describe = ({ id, severity, subject, message, remedy }) => [
  h("span", { class: `sign ${severity}`, role: "img", "aria-label": severity }, icon(/** @type {IconName} */ (severity))),
  h(
    "span",
    "finding-words",
    subject && h("span", "subject", subject),
    sentence(message),
    h("span", "remedy", adviceFor(id, remedy)),
  ),
];

/** @param {Finding} finding */
export const findingRow = (finding) => h("div", "finding", ...describe(finding));

/**
 * Lists errors, and folds away what needs no action.
 * @param {Finding[]} findings
 * @param {boolean} [unfolded] Whether the warnings are shown at once.
 */
export function findingList(findings, unfolded = false) {
  const [errors, warnings, notes] = ["error", "warning", "note"].map((level) => findings.filter((f) => f.severity === level));
  /** @type {(title: string, list: Finding[]) => HTMLElement | false} */
  const folded = (title, list) =>
    list.length > 0 &&
    h("details", { open: unfolded && list === warnings }, h("summary", {}, `${title} (${list.length})`), ...list.map(findingRow));
  return h("div", "findings", ...errors.map(findingRow), folded("Warnings", warnings), folded("Notes", notes));
}

/** @param {string} first What to say until the job has told its first stage. */
export function progressBar(first) {
  const [label, bar] = [h("span", {}, first), h("progress", { "aria-label": "Progress" })];
  return {
    element: h("div", { class: "progress", role: "status" }, label, bar),
    /** @param {Progress} progress */
    update({ stage, done, total }) {
      fill(label, `${stage}…`);
      if (total > 1) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    },
  };
}
