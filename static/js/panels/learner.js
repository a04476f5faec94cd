// The Learner panel. Each change starts a new run on the same points.
import { byId, input } from "../dom.js";
import { short } from "../format.js";
import { choose } from "../session.js";
import { app, catalogue, update, watch } from "../store.js";
import { onFieldChange, showFields } from "./fields.js";
import { showStartWeights, startToEdit } from "./start-weights.js";
import { showTextbook } from "./textbooks.js";

const panel = byId("learner");

onFieldChange(panel, (name, value) => choose({ [name]: value === "given" ? startToEdit() : value }));

/** Says why the line stays where it was, when the rate is all that has changed. @param {Run | null} before @param {Run | null} run */
function explainRate(before, run) {
  const [was, now] = [before?.settings, run?.settings];
  const onlyScales = now && now.init === "zeros" && now.update !== undefined && !now.margin;
  const isNewRate = was && now && was.learning_rate !== now.learning_rate && before?.dataset.id === run?.dataset.id;
  const isAllThatChanged =
    JSON.stringify({ ...was, learning_rate: 0 }) === JSON.stringify({ ...now, learning_rate: 0 });
  byId("rate-note").hidden = !(onlyScales && isNewRate && isAllThatChanged);
  if (!was || !now) return;
  byId("rate-note").textContent =
    `The line will move just as before. From zeros, every weight is η times a sum of samples, so all of them are ` +
    `multiplied by ${short(now.learning_rate / was.learning_rate)} and no score changes its sign.`;
}

let previousRun = app.run;
watch(["run"], () => {
  explainRate(previousRun, app.run);
  previousRun = app.run;
});
input("threshold").addEventListener("change", () => update({ showThreshold: input("threshold").checked }));

watch(["run", "choices", "problem", "showThreshold"], () => {
  const settings = app.run?.settings ?? app.choices;
  const schemas = catalogue.models[settings.model ?? "perceptron"];
  showFields(panel, schemas, { ...settings, init: typeof settings.init === "object" ? "given" : settings.init });
  showStartWeights(settings.init);
  showTextbook(app.choices, schemas);
  input("threshold").checked = app.showThreshold;
});
