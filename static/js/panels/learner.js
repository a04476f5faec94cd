// The Learner panel. Each change starts a new run on the same points.
import { all, byId, input } from "../dom.js";
import { short } from "../format.js";
import { choose, chooseOnly, forModel } from "../session.js";
import { app, update, watch } from "../store.js";
import { onFieldChange, showSettings } from "./fields.js";
import { showLayers } from "./layers.js";
import { showStartWeights, startToEdit } from "./start-weights.js";
import { showTextbook } from "./textbooks.js";

const panel = byId("learner");

onFieldChange(panel, (name, value) => {
  if (name === "model") return chooseOnly(forModel(app.choices, String(value)));
  return choose({ [name]: value === "given" ? startToEdit() : value });
});

const liftBoxes = /** @type {HTMLInputElement[]} */ (all("#lifts input"));
byId("lifts").addEventListener("change", () =>
  choose({ lift: liftBoxes.filter((box) => box.checked).map((box) => box.value) }),
);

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
  const schemas = showSettings(panel, settings);
  showLayers(/** @type {number[] | undefined} */ (settings.hidden ?? schemas.hidden?.default), schemas.hidden);
  for (const box of liftBoxes) box.checked = Boolean(settings.lift?.includes(box.value));
  byId("lifts").toggleAttribute("open", byId("lifts").hasAttribute("open") || Boolean(settings.lift?.length));
  byId("conventions").hidden = !schemas.tie;
  byId("textbooks").hidden = byId("threshold-field").hidden = !schemas.update;
  showStartWeights(settings.init);
  showTextbook(app.choices, schemas);
  input("threshold").checked = app.showThreshold;
});
