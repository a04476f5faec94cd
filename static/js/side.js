// The second view beside the plot. Each is a module that is loaded when it is first opened.
import { all, byId, onClick } from "./dom.js";
import { app, update, watch } from "./store.js";

/** @type {Record<string, () => Promise<{title: string, element: HTMLElement}>>} */
const VIEWS = {
  proof: () => import("./views/proof.js"),
  weights: () => import("./views/weights.js"),
};

for (const opener of all("[data-view]")) {
  opener.addEventListener("click", () => update({ side: app.side === opener.dataset.view ? "" : opener.dataset.view }));
}
onClick({ "close-side": () => update({ side: "" }) });

watch(["side"], async () => {
  const name = app.side;
  for (const opener of all("[data-view]")) opener.ariaPressed = String(opener.dataset.view === name);
  const view = Object.hasOwn(VIEWS, name) ? await VIEWS[name]() : null;
  if (name !== app.side) return;
  byId("side").hidden = !view;
  if (!view) return;
  byId("side-title").textContent = view.title;
  byId("side-body").replaceChildren(view.element);
  byId("side").scrollIntoView({ block: "nearest" });
});
