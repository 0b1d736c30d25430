// Remedies are written for the command line. This says the same of the editor.

/**
 * Whole remedies, by the id of the finding.
 * @type {Record<string, string>}
 */
const byFinding = {
  "not-our-module": "Give the map another module id. Or build, and choose to replace that file: it is then backed up.",
  "override-beats-extension": "Install moves it out of Override, and into any other module that uses it.",
  "original-room-changed": "For a copy that you can rearrange, open the module again and copy it with its content.",
  "edits-kept": "Nothing to do. File, Project lists them, and drops those that you do not want.",
  "edit-wins": "To have the map's, drop that change under File, Project.",
  "edits-conflict": "Build, and say which of the two to keep. The other is backed up.",
  "replaces-game-module":
    "Give the map another module id. If it is meant to take that module's place, tick that in the map's settings.",
  "unknown-module": "Choose one of the modules that the field suggests, or another game under File, Game and folders.",
  "no-connection": "Clear the way between them, tick more kits, or choose doorways that are nearer to each other.",
  "area-heavy":
    "Split the area into several modules. If textures are most of it, build with Make it smaller, Compress the textures.",
  "load-screen-not-installed": "Install puts it there.",
  "object-outside-rooms": "Move it onto a floor, or delete it.",
  "hook-off-doorway": "Select the room, press F2, and move the hook to the middle of its doorway.",
  "lacking-character":
    "Spell the text without that character, or put it under a language that has it. For a fan translation, choose its code page under File, Game and folders.",
  "bad-code-page": "Choose the game's code page under File, Game and folders.",
  "kit-reused": "To make the kit again, as after installing a texture mod: File, Add a kit.",
  "kit-exists": "Keep the kit that you have, or make it again and choose to replace it.",
  "unusable-kit-id": "Rename the module's file with letters, digits and underscores, and add it with File, Add a kit.",
  "unusable-room": "Select a room of that kind and press F2 to look at its hooks.",
  "unknown-sky": "Choose another sky, or add the kit that has it: File, Add a kit.",
  "way-back-impossible": "Choose a game that has that module under File, Game and folders, or take the way back off the exit.",
};

/** Single sentences, by the flag that they name. */
const byFlag = {
  "--kits": "Add the kit that has it: File, Add a kit.",
  "--target": "Choose the right game in the map's settings, or under File, Game and folders.",
  "--game": "Choose the right game: File, Game and folders.",
};

const COMMAND_LINE = /`kotorkit|(^|\s)--?[a-z]/;

/**
 * @param {string} id
 * @param {string} remedy
 */
export function adviceFor(id, remedy) {
  const sentences = remedy.split(/(?<=[.?]) /);
  const kept = sentences.filter((sentence) => !COMMAND_LINE.test(sentence));
  if (byFinding[id]) return [...kept.filter((sentence) => sentence.endsWith("?")), byFinding[id]].join(" ");
  /** @param {string} sentence */
  const reworded = (sentence) => Object.entries(byFlag).find(([flag]) => sentence.includes(flag))?.[1] ?? [];
  return sentences.flatMap((sentence) => (kept.includes(sentence) ? sentence : reworded(sentence))).join(" ");
}
