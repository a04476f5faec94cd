// The second view beside the plot. Each is a module that is loaded when it is first opened.
import { all, byId, onClick } from "./dom.js";
import { app, update, watch } from "./store.js";

/** @type {Record<string, () => Promise<{title: string, element: HTMLElement}>>} */
const VIEWS = {
  proof: () => import("./views/proof.js"),
  neuron: () => import("./views/neuron.js"),
  network: () => import("./views/network.js"),
  lift: () => import("./views/lift.js"),
  repeat: () => import("./views/repeat.js"),
  weights: () => import("./views/weights.js"),
};

for (const opener of all("[data-view]")) {
  opener.addEventListener("click", () => update({ side: app.side === opener.dataset.view ? "" : opener.dataset.view }));
}
onClick({ "close-side": () => update({ side: "" }) });

/** The views that only some runs have. @type {Record<string, (run: Run) => unknown>} */
const SUITS = {
  neuron: ({ settings, dataset }) => settings.update && dataset.feature_names.length <= 6,
  repeat: () => !app.rivals.length,
  proof: ({ settings }) => settings.update,
  weights: ({ settings }) => settings.fit_bias !== undefined,
  network: ({ settings }) => settings.hidden,
  lift: ({ settings, dataset }) =>
    settings.lift.length && settings.fit_bias !== undefined && dataset.feature_names.length === 2,
};
/** @param {string} view @param {Run | null} run */
const suits = (view, run) => Boolean(run && (!Object.hasOwn(SUITS, view) || SUITS[view](run)));

let previousRun = app.run;
watch(["run"], () => {
  const { run, side } = app;
  for (const opener of all("[data-view]")) opener.hidden = !suits(String(opener.dataset.view), run);
  // Choosing a network shows it.
  if (previousRun && !app.lesson && suits("network", run) && !suits("network", previousRun))
    update({ side: "network" });
  else if (!suits(side, run)) update({ side: "" });
  previousRun = run;
});

watch(["side"], async () => {
  const name = app.side;
  for (const opener of all("[data-view]")) opener.ariaPressed = String(opener.dataset.view === name);
  const view = Object.hasOwn(VIEWS, name) ? await VIEWS[name]() : null;
  if (name !== app.side) return;
  byId("side").hidden = !view;
  if (!view) return;
  byId("side-title").textContent = view.title;
  byId("side-body").replaceChildren(view.element);
  if (!app.panels) byId("side").scrollIntoView({ block: "nearest" });
});
