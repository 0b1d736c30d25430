/** @import {State} from "../core/store.js" */
/** @import {Problem, Severity} from "../core/types.js" */
import { following } from "../actions/selecting.js";
import { define, run } from "../core/commands.js";
import { change } from "../core/document.js";
import { around, near } from "../core/geometry.js";
import { reveal, select } from "../core/selection.js";
import { store } from "../core/store.js";
import { plural } from "../core/words.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, live, rebuilt, refresh, when } from "../ui/dom.js";
import { describe } from "../ui/findings.js";
import { icon } from "../ui/icons.js";

/** More rows than anyone reads would only slow down each edit. */
const MOST_SHOWN = 200;

/** @type {Problem | undefined} */
let current;

/**
 * Problems name rooms by index, so they hold only for the revision that they were found in.
 * @param {Readonly<State>} state
 */
const areCurrent = ({ problems, document }) => problems.revision === document.revision;

/** @param {Problem | undefined} problem */
function visit(problem) {
  if (!problem || !areCurrent(store.state)) return;
  current = problem;
  const { at, rooms = [] } = problem;
  const { layout } = store.state.document;
  const marker = layout.markers.find(({ position }) => at && position.every((value, axis) => Math.abs(value - at[axis]) < 0.01));
  store.set({ heights: null, showProblems: true });
  select(marker ? { marker: { room: marker.room, index: marker.index } } : { rooms });
  if (at) reveal(near(at, 16), true);
  else if (rooms.length > 0) reveal(around(rooms.map((room) => layout.rooms[room].box)), true);
  refresh();
  document.querySelector(".problem[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Problem | undefined} problem */
const fix = (problem) => change("edit", { revision: store.state.problems.revision, edit: problem?.fix?.edit });

define("Problems", [
  { id: "problems", title: "Show or hide the problems", keys: ["Q"], run: (s) => store.set({ showProblems: !s.showProblems }) },
  {
    id: "next-problem",
    title: "Go to the next problem",
    keys: ["F8"],
    run: (s) => visit(following(s.problems.list, (p) => p === current, 1)),
  },
  {
    id: "fix-problem",
    title: "Apply its fix",
    keys: ["Shift+F8"],
    enabled: (s) => current?.fix && s.problems.list.includes(current),
    run: () => fix(current),
  },
]);

/** @param {Problem} problem */
function row(problem) {
  const element = h(
    "li",
    "problem",
    h("button", { type: "button", class: "finding", title: problem.id, onclick: () => visit(problem) }, ...describe(problem)),
    problem.fix && button(problem.fix.label, () => fix(problem)),
  );
  return live(element, () => element.setAttribute("aria-current", String(problem === current)));
}

/** @param {Readonly<State>} state */
function rows({ problems: { list }, showProblems }) {
  if (!showProblems) return [];
  if (list.length === 0) return [h("li", "all-well", h("span", "sign good", icon("done")), "Nothing is wrong with this map.")];
  return [
    ...list.slice(0, MOST_SHOWN).map(row),
    list.length > MOST_SHOWN && h("li", "all-well", `and ${list.length - MOST_SHOWN} more`),
  ];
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
      rebuilt(h("ul"), (s) => s.showProblems && s.problems, rows),
    ),
  );

/** @param {Readonly<State>} state */
function counts({ problems }) {
  if (problems.revision === 0) return ["Checking…"];
  const found = /** @type {Severity[]} */ (["error", "warning"]).flatMap((severity) => {
    const count = problems.list.filter((problem) => problem.severity === severity).length;
    return count > 0 ? [h("span", `sign ${severity}`, icon(severity)), plural(count, severity)] : [];
  });
  return found.length > 0 ? found : [h("span", "sign good", icon("done")), "No problems"];
}

export function problemCount() {
  const element = h("button", {
    type: "button",
    class: "button quiet problem-count",
    title: "Problems (Q)",
    onclick: () => run("problems"),
  });
  return live(
    rebuilt(element, (s) => s.problems, counts),
    (_, state) => {
      element.setAttribute("aria-expanded", String(state.showProblems));
      element.setAttribute("aria-busy", String(!areCurrent(state)));
    },
  );
}
