// What the server sends and takes. The Go types of the same names, in packages
// session and edit, say what each field means.

/** @typedef {[number, number]} Vec2 */
/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[Vec3, Vec3]} Box */
/** @typedef {{position: Vec3, rotation: number, flipX: boolean, flipY: boolean}} Placement */
/** @typedef {{kit: string, component: string}} ComponentRef */
/** @typedef {{room: number, hook: number}} DoorwayRef */
/** @typedef {{room: number, index: number}} MarkerRef */
/** @typedef {{rooms: number[], doorways: DoorwayRef[], marker: MarkerRef | null}} Selection */

/** @typedef {{position: Vec3, facing: number, trigger?: boolean}} WayBack */
/** @typedef {{module: string, waypoint?: string, label?: string, way_back?: WayBack}} Exit */
/** @typedef {{door?: {kit: string, index: number}, noDoor?: boolean, locked?: boolean, exit?: Exit}} Door */

/**
 * @typedef {object} Doorway
 * @property {number} hook
 * @property {Vec3} position
 * @property {number} heading
 * @property {number} width
 * @property {DoorwayRef} [joined]
 * @property {DoorwayRef} [near]
 * @property {Door} setting
 */

/** @typedef {ComponentRef & {name: string, shape: number, placement: Placement, box: Box, group: number, doorways: Doorway[]}} Room */
/** @typedef {"entry" | "waypoint" | "placeable" | "creature" | "sound"} MarkerKind */
/** @typedef {MarkerRef & {kind: MarkerKind, position: Vec3, facing: number, template: string, tag: string, note: string}} Marker */
/** @typedef {{rooms: Room[], markers: Marker[]}} Layout */

/**
 * @typedef {object} Settings
 * @property {string} id
 * @property {Record<string, string>} names
 * @property {number} strRef
 * @property {string} target
 * @property {Vec3} lighting
 * @property {string} skybox
 * @property {Vec3} skyPosition
 * @property {{color: Vec3, near: number, far: number} | null} fog
 * @property {{music?: number, battle_music?: number, ambient?: number, volume?: number}} sound
 * @property {string} loadScreen
 */

/**
 * @typedef {object} MapDocument
 * @property {number} serial
 * @property {number} revision
 * @property {number} opening
 * @property {string} path
 * @property {string} file
 * @property {string} folder
 * @property {boolean} dirty
 * @property {string} undo
 * @property {string} redo
 * @property {boolean} recovered
 * @property {{disk: "" | "changed" | "missing", elsewhere: boolean}} watch
 * @property {Settings} settings
 * @property {Layout} layout
 */

/** @typedef {{document: MapDocument, select: Selection | null}} Edited */
/** @typedef {Record<string, object>} Edit An object with one key, which names the edit. */

/**
 * @typedef {object} Drag
 * @property {number[]} [rooms]
 * @property {ComponentRef} [new]
 * @property {Vec3} [step]
 * @property {number} [turn]
 * @property {boolean} [flipX]
 * @property {boolean} [flipY]
 * @property {number} [reach]
 * @property {number} [grid]
 * @property {number} [angle]
 * @property {Vec2 | null} [heights]
 */
/** @typedef {{by: Placement, joint: DoorwayRef | null}} Landing */

/** @typedef {ComponentRef & {name: string, shape: number, size: Vec2, doorways: number, fault?: string}} Component */
/** @typedef {{model: string, width: number, height: number}} KitDoor */
/** @typedef {{id: string, name: string, components: Component[], doors: KitDoor[], skies: string[]}} Kit */
/** @typedef {ComponentRef & {ways: {placement: Placement, closes: number, mismatch: string}[]}} Fit */

/** @typedef {"error" | "warning" | "note"} Severity */
/** @typedef {{id: string, severity: Severity, subject: string, message: string, remedy: string, at?: Vec3, rooms?: number[]}} Finding */
/** @typedef {Finding & {fix?: {label: string, edit: Edit}}} Problem */
/** @typedef {{revision: number, list: Problem[]}} Problems */
/** @typedef {{stage: string, done: number, total: number}} Progress */

/** @typedef {{name: string, path: string, folder: boolean}} Entry */
/** @typedef {{value: number, label: string}} Choice */

/**
 * @typedef {object} Workspace
 * @property {string} game
 * @property {{path: string, added: boolean}[]} kitFolders
 * @property {Entry[]} recent
 * @property {{id: string, path: string, name: string, rooms: number, changed: string}[]} orphans
 * @property {Choice[]} languages
 */

/** @typedef {{id: number, layout: Layout, added: number[], summary: string, findings: Finding[]}} Proposal */

export {};
