// "The line now": its equation, and how well it does.
import { byId, make } from "../dom.js";
import { added, count, indexed, percent, short, weightedSum } from "../format.js";
import { app, watch } from "../store.js";
import { showWeightBars } from "./weight-bars.js";

/** @param {Line} line @param {string} letter */
export function equationOf({ weights, bias }, letter) {
  const sum = weightedSum(weights, (j) => indexed(letter, j));
  return app.showThreshold ? `${sum} = ${short(-bias)}` : `${sum}${added(bias)} = 0`;
}

/** @param {Run} run @param {State} state */
function equation(run, state) {
  if (!state.boundary) return ["No line: the weights are 0"];
  const inDataUnits = equationOf(state.boundary, "x");
  return run.settings.standardize
    ? [inDataUnits, make("small", {}, `standardised: ${equationOf(state, "z")}`)]
    : [inDataUnits];
}

watch(["run", "state", "showThreshold"], () => {
  const { run, state } = app;
  byId("equation").replaceChildren(...(run && state ? equation(run, state) : ["No line yet"]));
  showWeightBars(run && state && run.along ? state.weights : [], run?.dataset.feature_names ?? []);
  const figures = {
    updates: state && count(state.updates),
    wrong: run && state && `${count(state.misclassified)} / ${count(run.epoch_length)}`,
    "train-accuracy": state && percent(state.train_accuracy),
    "test-accuracy": state?.test_accuracy == null ? null : percent(state.test_accuracy),
  };
  for (const [id, text] of Object.entries(figures)) byId(id).textContent = text ?? "–";
});
