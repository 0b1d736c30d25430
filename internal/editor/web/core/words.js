/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text A finding's message, which has neither capital nor full stop. */
export const sentence = (text) => (/[.?!]$/.test(text) ? capital(text) : `${capital(text)}.`);

/**
 * @param {number} value
 * @param {number} [decimals]
 */
export const rounded = (value, decimals = 1) => String(Number(value.toFixed(decimals)));

/**
 * Reports whether a text holds every word that was typed.
 * @param {string} text
 * @param {string} typed
 */
export const matches = (text, typed) =>
  typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

/** @param {import("./types.js").Settings} settings */
export const areaName = ({ names, id }) => Object.values(names).find(Boolean) ?? id;

/** @param {number} bytes A megabyte is a million of them, as on the command line. */
export const megabytes = (bytes) => `${rounded(bytes / 1e6)} MB`;
