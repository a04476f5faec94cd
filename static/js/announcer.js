// Tells screen readers about each step, unless steps are coming too fast to follow.
import { announce, byId } from "./dom.js";
import { app, watch } from "./store.js";

let announced = "";

watch(["state", "playing"], async () => {
  await new Promise((resolve) => setTimeout(resolve)); // the panels, whose words these are, go first
  const { run, state, playing, practising } = app;
  if (playing || !run || !state || announced === `${run.id} ${state.step}`) return;
  announced = `${run.id} ${state.step}`;
  if (!state.step) return;
  const outcome = state.beside
    ? state.beside.map((each, index) => `Run ${index + 1}: ${each.misclassified} wrong.`)
    : [
        practising ? "" : byId("step-verdict").textContent,
        `${byId("equation").firstChild?.textContent}.`,
        `${state.misclassified} wrong.`,
      ];
  const end = state.status === "training" ? "" : `Training has ${state.status}.`;
  announce([`Epoch ${byId("position").textContent}.`, ...outcome, end].join(" "));
});
