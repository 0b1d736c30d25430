// Other parts of the page add their own sections to the inspector's panels.

/** @import {DoorwayRef} from "../core/types.js" */
/** @import {Child} from "../ui/dom.js" */

/**
 * What each panel is about. Rooms and markers go by their ids.
 * @typedef {{map: null, room: number, rooms: null, doorway: DoorwayRef, marker: number}} Subjects
 */

/** @type {{panel: keyof Subjects, make: (subject: any) => Child}[]} */
const added = [];

/**
 * Adds a section to the end of a panel. It is made when the subject changes, and its fields then follow the store.
 * @template {keyof Subjects} Panel
 * @param {Panel} panel
 * @param {(subject: Subjects[Panel]) => Child} make
 */
export const addSection = (panel, make) => added.push({ panel, make });

/**
 * @template {keyof Subjects} Panel
 * @param {Panel} panel
 * @param {Subjects[Panel]} subject
 */
export const addedSections = (panel, subject) =>
  added.flatMap((section) => (section.panel === panel ? [section.make(subject)] : []));
