// "This step": the latest sample's arithmetic, written out in the chosen convention.
import { byId, make } from "../dom.js";
import { app, watch } from "../store.js";
import { perceptronWorking, ruleOf } from "./working.js";

watch(["run", "state", "showThreshold"], () => {
  const { run, state, showThreshold } = app;
  const { verdict, tone, lines } =
    run && state?.last ? perceptronWorking(run, state, state.last, showThreshold) : ruleOf(run, state, showThreshold);
  byId("step-verdict").replaceChildren(make("span", { className: tone }, verdict));
  byId("step-working").replaceChildren(
    ...lines.flatMap(([name, ...content]) => [make("dt", {}, name), make("dd", {}, ...content)]),
  );
});
