// The points as the last two hidden neurons see them. There, the output neuron needs only a line.
import { Frame, fitted } from "../plot/frame.js";
import { drawScene } from "../plot/scene.js";
import { drawing } from "./drawing.js";

/** @type {import("../plot/scene.js").Scene | null} */
let scene = null;
/** @type {View} */
let view;

const { box, repaint } = drawing("The points in the space of the last hidden layer", (pen, width, height) => {
  if (scene) drawScene(pen, new Frame(view, width, height), scene);
});
box.hidden = true;
export const hiddenSpace = box;

/** @param {Run} run @param {State} state @param {SeenRows} hidden @param {string[]} axes */
export function showHiddenSpace(run, state, hidden, axes) {
  const output = state.layers?.at(-1);
  box.hidden = axes.length !== 2;
  if (box.hidden || !output) return;
  const rows = hidden.rows.map((row, index) => ({ ...run.rows[row], x: hidden.x[index] }));
  const least = run.settings.activation === "tanh" ? -1 : 0;
  const padding = 0.35 * (1 - least);
  /** @type {View} */
  const bounded = { low: [least - padding, least - padding], high: [1 + padding, 1 + padding], sameScale: true };
  view = run.settings.activation === "relu" ? fitted(rows) : bounded;
  scene = { rows, axes, questions: [], wrong: [], line: { weights: output.weights[0], bias: output.biases[0] } };
  repaint();
}
