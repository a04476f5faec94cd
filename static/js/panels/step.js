// "This step": the latest sample's arithmetic, written out in the chosen convention.
import { byId, make, onClick } from "../dom.js";
import { app, update, watch } from "../store.js";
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

const MOST_PRACTICE = { rows: 200, features: 4 };

onClick({ practise: () => update({ practising: !app.practising, playing: false }) });
watch(["run", "practising"], () => {
  const { run, practising } = app;
  const isSmall =
    run && run.rows.length <= MOST_PRACTICE.rows && (run.state.weights?.length ?? 0) <= MOST_PRACTICE.features;
  byId("practise").hidden = !(isSmall && run.settings.update);
  byId("practise").ariaPressed = String(practising);
  byId("step-answer").hidden = practising;
  byId("practice").hidden = !practising;
  if (practising && byId("practise").hidden) update({ practising: false });
});
