// "This step": the latest sample's arithmetic, written out in the chosen convention.
import { byId, make } from "../dom.js";
import { app, watch } from "../store.js";
import { perceptronWorking, ruleOf } from "./working.js";

/** @type {typeof import("./other-workings.js") | undefined} */
let others;

/** @param {Run} run @param {State} state @returns {import("./working.js").Working} */
function workingOf(run, state) {
  if (!run.settings.update) return others?.workingOf(run, state) ?? { verdict: "", tone: "", lines: [] };
  return state.last
    ? perceptronWorking(run, state, state.last, app.showThreshold)
    : ruleOf(run, state, app.showThreshold);
}

watch(["run", "state", "showThreshold"], async () => {
  if (app.run && !app.run.settings.update) others ??= await import("./other-workings.js");
  const { run, state } = app;
  const { verdict, tone, lines } =
    run && state ? workingOf(run, state) : { verdict: "No points yet.", tone: "quiet", lines: [] };
  byId("step-verdict").replaceChildren(make("span", { className: tone }, verdict));
  byId("step-working").replaceChildren(
    ...lines.flatMap(([name, ...content]) => [make("dt", {}, name), make("dd", {}, ...content)]),
  );
});
