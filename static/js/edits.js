// Changes to the points. They show at once, and are saved behind the scenes.
import { count } from "./format.js";
import { remember } from "./history.js";
import { savePoints } from "./session.js";
import { app, update } from "./store.js";

const MOST_EDITABLE = 10_000;

export const canEdit = () => app.points.rows.length <= MOST_EDITABLE && (app.panels?.includes("tools") ?? true);

/** With more than two features, a spot on the plot is no single point. */
export const canPlace = () => canEdit() && app.points.feature_names.length <= 2;

/** @param {Row[]} rows @param {Row} [touched] */
export function setRows(rows, touched) {
  if (rows.length > MOST_EDITABLE) {
    update({ problem: { message: `Points can be edited up to ${count(MOST_EDITABLE)}. Erase one first.` } });
    return;
  }
  remember();
  update({ points: { ...app.points, rows, id: undefined, notes: [], source: { source: "points" } } });
  savePoints(touched);
}

/** @param {number[]} x @param {number} y */
export function addRow(x, y) {
  const row = { x, y, test: false };
  setRows([...app.points.rows, row], row);
}

/** @param {Row} row @param {Partial<Row>} changes */
export function changeRow(row, changes) {
  const changed = { ...row, ...changes };
  const rows = app.points.rows.map((each) => (each === row ? changed : each));
  setRows(rows, changed);
  return changed;
}

/** @param {Row} row */
export const eraseRow = (row) => setRows(app.points.rows.filter((each) => each !== row));
