// What the second views have in common.
import { get } from "../api.js";
import { painted } from "../canvas.js";
import { make } from "../dom.js";
import { app, latestOnly, report, watch } from "../store.js";

/** A canvas that fills the room left in a view. @param {string} ariaLabel @param {import("../canvas.js").Painter} paint */
export function drawing(ariaLabel, paint) {
  const canvas = make("canvas", { role: "img", ariaLabel });
  return { canvas, box: make("div", { className: "drawing" }, canvas), repaint: painted(canvas, paint) };
}

/**
 * Keeps the path of the weights at hand while a view is open, as far as the learning curve looks ahead.
 * @param {string} view @param {(path: Path | null) => void} onPath
 */
export function followPath(view, onPath) {
  const nextPath = latestOnly();
  watch(["curve", "side"], async () => {
    const { run, curve } = app;
    const signal = nextPath();
    if (app.side !== view || !run || !curve || run.settings.fit_bias === undefined) return onPath(null);
    try {
      onPath(await get(`runs/${run.id}/path`, { step: curve.step }, signal));
    } catch (error) {
      report(error);
    }
  });
}

/** The weights that are being adjusted, then the bias. @param {State} state */
export function runningLine(state) {
  const { weights, bias } = state.running ?? state;
  return [...(weights ?? []), bias];
}
