// What package view3d sends. Its Go types of the same names say what each field means.

/** @import {Box, Finding, Vec2, Vec3} from "../core/types.js" */

/**
 * @typedef {object} Instance
 * @property {"room" | "door" | "piece" | "scenery" | "sky" | "object"} kind
 * @property {string} shape
 * @property {number[]} rooms
 * @property {number} hook
 * @property {[number, number, number, number]} axes
 * @property {Vec3} origin
 * @property {Box} box
 * @property {number} cut
 */

/** @typedef {{color: Vec3, near: number, far: number}} Fog */
/** @typedef {{id: number, instances: Instance[], fog: Fog | null, findings: Finding[]}} Scene */

/** @typedef {{indices: number, texture: string, lightmap: string, colour: Vec3, glow: Vec3, alpha: number, leaf: boolean, middle: Vec3}} PartHead */
/** @typedef {{id: string, vertices: number, parts: PartHead[]}} ShapeHead */
/** @typedef {"opaque" | "cutout" | "translucent" | "additive"} Blend */
/** @typedef {{id: string, width: number, height: number, blend: Blend, fault?: Finding}} PictureHead */

/** @typedef {{rooms: Record<number, {faces: number[], walls: number[], links: number[]}>}} Walkmesh */
/** @typedef {{points: Vec3[], links: Vec2[]}} Paths */
/** @typedef {{rooms: number[][]}} Sight */
/** @typedef {{instance: number, point: Vec3}} Pick */
/** @typedef {{spot: {at: Vec3, row: number, face: number}, room: number, facing?: number, open: number[], note: string}} Stance */

/** @typedef {{at?: Vec3, room?: number}} Start Where a walk begins. With neither, that is the entry point. */

/**
 * The 3D view's part of the store.
 * @typedef {object} Space
 * @property {Start | null} walk Null while orbiting.
 * @property {boolean} cutAway
 * @property {boolean} bright
 * @property {boolean} walkmesh
 * @property {boolean} paths
 * @property {boolean} sight
 */

export {};
