// The Learner panel. Each change starts a new run on the same points.
import { byId, input } from "../dom.js";
import { choose } from "../session.js";
import { app, catalogue, update, watch } from "../store.js";
import { onFieldChange, showFields } from "./fields.js";
import { showStartWeights, startToEdit } from "./start-weights.js";
import { showTextbook } from "./textbooks.js";

const panel = byId("learner");

onFieldChange(panel, (name, value) => choose({ [name]: value === "given" ? startToEdit() : value }));
input("threshold").addEventListener("change", () => update({ showThreshold: input("threshold").checked }));

watch(["run", "choices", "problem", "showThreshold"], () => {
  const settings = app.run?.settings ?? app.choices;
  const schemas = catalogue.models[settings.model ?? "perceptron"];
  showFields(panel, schemas, { ...settings, init: typeof settings.init === "object" ? "given" : settings.init });
  showStartWeights(settings.init);
  showTextbook(app.choices, schemas);
  input("threshold").checked = app.showThreshold;
});
