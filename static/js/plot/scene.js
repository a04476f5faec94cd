// One picture of a run: what is in it, and the order in which it is painted.
import { fill, theme, write } from "../canvas.js";
import { drawAxes, drawGrid } from "./axes.js";
import { absenceOf, drawArrow, drawGhost, drawLine, drawRegions } from "./line.js";
import { drawCurrent, drawKey, drawPoints } from "./points.js";

/**
 * @typedef {object} Scene
 * @property {Row[]} rows
 * @property {Row[]} wrong
 * @property {Row} [current]
 * @property {string[]} axes
 * @property {Line | null} line
 * @property {Line | null} before
 */

/** @type {WeakMap<number[], Row[]>} */
const wrongRows = new WeakMap();

/** The same array for as long as the same rows are wrong, so that drawing can be cached. @param {Run} run @param {State} state */
function wrongOf(run, { wrong = [] }) {
  const rows = wrongRows.get(wrong) ?? wrong.map((index) => run.rows[index]);
  wrongRows.set(wrong, rows);
  return rows;
}

/** @param {Points} points @param {Run | null} run @param {State | null} state @returns {Scene} */
export function sceneOf({ rows, feature_names, unit }, run, state) {
  const axes = feature_names.map((name) => (unit ? `${name} (${unit})` : name));
  if (!run || !state) return { rows, axes, wrong: [], line: null, before: null };
  // While an edit is being saved, the run still speaks of the old rows.
  const kept = rows === run.rows ? null : new Set(rows);
  const current = state.last ? run.rows[state.last.row] : undefined;
  // Before there is a line, rings would only puzzle a newcomer.
  const wrong = state.step || state.boundary ? wrongOf(run, state) : [];
  return {
    rows,
    axes,
    wrong: kept ? wrong.filter((row) => kept.has(row)) : wrong,
    current: current && (!kept || kept.has(current)) && state.status !== "converged" ? current : undefined,
    line: state.boundary ?? { weights: feature_names.map(() => 0), bias: state.bias },
    before: state.last?.boundary_before ?? null,
  };
}

/** @param {Pen} pen @param {import("./frame.js").Frame} frame @param {Scene} scene */
export function drawScene(pen, frame, { rows, wrong, current, axes, line, before }) {
  fill(pen, frame.corners, theme.card);
  if (line) drawRegions(pen, frame, line);
  drawGrid(pen, frame);
  drawPoints(pen, frame, rows, wrong);
  if (before) drawGhost(pen, frame, before, "before this update");
  if (line) {
    drawLine(pen, frame, line);
    drawArrow(pen, frame, line);
    const look = { size: 13, weight: "600", halo: true };
    write(pen, absenceOf(frame, line), [frame.width / 2, 52], { ...look, align: "center" });
  }
  if (current) drawCurrent(pen, frame, current, rows.length);
  drawAxes(pen, frame, axes);
  drawKey(pen, frame, rows, wrong);
}
