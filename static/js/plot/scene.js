// One picture of a run: what is in it, and the order in which it is painted.
import { fill, theme, write } from "../canvas.js";
import { drawAxes, drawGrid } from "./axes.js";
import { drawEvidence, evidenceOf } from "./evidence.js";
import { absenceOf, drawArrow, drawGhost, drawLine, drawRegions } from "./line.js";
import { drawCurrent, drawKey, drawPoints, drawQuestion } from "./points.js";
import { project } from "./projection.js";

/**
 * @typedef {object} Scene
 * @property {Row[]} rows
 * @property {Row[]} wrong
 * @property {Row} [current]
 * @property {number[][]} questions
 * @property {import("./evidence.js").Evidence} [evidence]
 * @property {string[]} axes
 * @property {Line | null} line
 * @property {Line | null} before
 */

/** @type {{wrong?: number[], rows?: Row[], found: Row[]}} */
let latest = { found: [] };

/** The same array for as long as the same rows are wrong, so that drawing can be cached. @param {Row[]} rows @param {State} state */
function wrongOf(rows, { wrong }) {
  if (wrong !== latest.wrong || rows !== latest.rows)
    latest = { wrong, rows, found: (wrong ?? []).map((index) => rows[index]) };
  return latest.found;
}

/** @param {{points: Points, run: Run | null, state: State | null, view: View, questions: number[][], analysis?: Analysis | null, showEvidence?: boolean}} moment @returns {Scene} */
export function sceneOf({ points, run, state, view, questions, analysis, showEvidence }) {
  const { rows, axes, lineOf, placeOf } = project(points, run, state, view);
  const bare = {
    rows,
    axes,
    questions: questions.map(placeOf).filter((x) => x !== null),
    wrong: [],
    line: null,
    before: null,
  };
  if (!run || !state) return bare;
  const line = lineOf(state.boundary ?? { weights: points.feature_names.map(() => 0), bias: state.bias });
  // While an edit is being saved, the run's row numbers speak of the old rows.
  if (points.rows !== run.rows) return { ...bare, line };
  return {
    ...bare,
    // Before there is a line, rings would only puzzle a newcomer.
    wrong: state.step || state.boundary ? wrongOf(rows, state) : [],
    evidence: showEvidence && analysis ? evidenceOf(analysis, rows, lineOf) : undefined,
    current: state.last && state.status !== "converged" ? rows[state.last.row] : undefined,
    line,
    before: state.last?.boundary_before ? lineOf(state.last.boundary_before) : null,
  };
}

/** @param {Pen} pen @param {import("./frame.js").Frame} frame @param {Scene} scene */
export function drawScene(pen, frame, { rows, wrong, current, questions, axes, line, before, evidence }) {
  fill(pen, frame.corners, theme.card);
  if (line) drawRegions(pen, frame, line);
  drawGrid(pen, frame, axes);
  if (evidence) drawEvidence(pen, frame, evidence, rows.length);
  drawPoints(pen, frame, rows, wrong);
  if (before) drawGhost(pen, frame, before, "before this update");
  if (line) {
    drawLine(pen, frame, line);
    if (axes.length > 1) drawArrow(pen, frame, line);
    const look = { size: 13, weight: "600", halo: true };
    write(pen, absenceOf(frame, line), [frame.width / 2, 52], { ...look, align: "center" });
  }
  for (const x of questions) drawQuestion(pen, frame, x);
  if (current) drawCurrent(pen, frame, current, rows.length);
  drawAxes(pen, frame, axes);
  drawKey(pen, frame, rows, wrong);
}
