/** @import {State} from "../core/store.js" */
/** @import {Problem, Problems} from "../core/types.js" */
import { following } from "../actions/selecting.js";
import { define, run } from "../core/commands.js";
import { edit } from "../core/document.js";
import { near } from "../core/geometry.js";
import { select } from "../core/queue.js";
import { boxAround, reveal } from "../core/selection.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, live, rebuilt, refresh, when } from "../ui/dom.js";
import { pointOut } from "../ui/fields.js";
import { describe } from "../ui/findings.js";
import { icon } from "../ui/icons.js";

/** More rows than anyone reads would only slow down each edit. */
const MOST_SHOWN = 200;

/** The problem that was last visited, by what it says: each check makes new values. */
let current = "";

/** @param {Problem} problem */
const keyOf = ({ finding: { id, message }, select }) => JSON.stringify([id, message, select]);

/** @param {Problem} problem */
const isCurrent = (problem) => keyOf(problem) === current;

/**
 * Reports whether every rule has been run on the map as it is.
 * @param {Readonly<State>} state
 */
const isChecked = ({ problems, document }) => problems.revision === document.revision && problems.complete;

/**
 * Zooms to where a problem is.
 * @param {Problem} problem
 */
export function revealProblem({ finding: { at }, select }) {
  const { layout } = store.state.proposal ?? store.state.document;
  const box = at ? near(at, 16) : boxAround(layout, select, 16);
  if (box) reveal(box, true);
}

/** @param {Problem | undefined} problem */
function visit(problem) {
  if (!problem) return;
  current = keyOf(problem);
  store.set({ showProblems: true, task: null, proposal: null });
  if (!select(problem.select)) return;
  revealProblem(problem);
  refresh();
  pointOut(problem.finding.target?.key ?? "");
  document.querySelector(".problem[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

define("Problems", [
  { id: "problems", title: "Show or hide the problems", keys: ["Q"], run: (s) => store.set({ showProblems: !s.showProblems }) },
  {
    id: "next-problem",
    title: "Go to the next problem",
    keys: ["F8"],
    run: (s) => visit(following(s.problems.list, isCurrent, 1)),
  },
  {
    id: "fix-problem",
    title: "Apply its fix",
    keys: ["Shift+F8"],
    enabled: (s) => s.problems.list.find(isCurrent)?.fix,
    run: (s) => edit(() => s.problems.list.find(isCurrent)?.fix),
  },
]);

/** @param {Problem} problem */
function row(problem) {
  const element = h(
    "li",
    "problem",
    h(
      "button",
      { type: "button", class: "finding", title: problem.finding.id, onclick: () => visit(problem) },
      ...describe(problem.finding),
    ),
    problem.fix && button(problem.finding.fix?.label ?? "Fix it", () => edit(() => problem.fix)),
  );
  return live(element, () => element.setAttribute("aria-current", String(isCurrent(problem))));
}

/** @param {Readonly<State>} state */
function rows(state) {
  const { list } = state.problems;
  if (!state.showProblems) return [];
  if (list.length === 0 && !isChecked(state)) return [h("li", "all-well", "Checking…")];
  if (list.length === 0)
    return [
      h(
        "li",
        "all-well",
        h("span", "sign good", icon("done")),
        state.document.layout.rooms.length > 0 ? "Build, Install and Export will work." : "Place a room to begin.",
      ),
    ];
  return [
    ...list.slice(0, MOST_SHOWN).map(row),
    list.length > MOST_SHOWN && h("li", "all-well", `and ${list.length - MOST_SHOWN} more`),
  ];
}

/** @type {WeakMap<Problems, string>} */
const contents = new WeakMap();

/** @param {Problems} problems */
function contentOf(problems) {
  if (!contents.has(problems)) contents.set(problems, problems.list.length + JSON.stringify(problems.list.slice(0, MOST_SHOWN)));
  return String(contents.get(problems));
}

export const problemsPanel = () =>
  when(
    (s) => s.showProblems,
    h(
      "section",
      { class: "problems", "aria-label": "Problems" },
      h(
        "header",
        "panel-head",
        h("h2", {}, "Problems"),
        iconButton("close", "Hide the problems", () => run("problems")),
      ),
      // By content, so that a click that is under way survives the next check.
      rebuilt(
        h("ul"),
        (s) => s.showProblems && (s.problems.list.length > 0 ? contentOf(s.problems) : `${isChecked(s)} ${s.problems.revision}`),
        rows,
      ),
    ),
  );

/** @param {Readonly<State>} state */
function counts(state) {
  const found = /** @type {const} */ (["error", "warning"]).flatMap((severity) => {
    const count = state.problems.list.filter(({ finding }) => finding.severity === severity).length;
    return count > 0 ? [h("span", `sign ${severity}`, icon(severity)), plural(count, severity)] : [];
  });
  if (found.length > 0) return found;
  if (state.document.layout.rooms.length === 0) return [h("span", "sign", icon("note")), "No rooms yet"];
  return isChecked(state)
    ? [h("span", "sign good", icon("done")), "No problems"]
    : [h("span", "sign", icon("history")), "Checking…"];
}

export function problemCount() {
  const element = h("button", {
    type: "button",
    class: "button quiet problem-count",
    title: "Problems (Q)",
    onclick: () => run("problems"),
  });
  return live(
    rebuilt(element, (s) => [contentOf(s.problems), isChecked(s), s.document.layout.rooms.length > 0].join(), counts),
    (_, state) => {
      element.setAttribute("aria-expanded", String(state.showProblems));
      element.setAttribute("aria-busy", String(!isChecked(state)));
    },
  );
}
