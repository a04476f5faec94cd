// Says why the server could not do something.
import { byId, onClick } from "../dom.js";
import { app, update, watch } from "../store.js";

onClick({
  retry() {
    const retry = app.problem?.retry;
    update({ problem: null });
    retry?.();
  },
  dismiss: () => update({ problem: null }),
});

watch(["problem"], () => {
  byId("problem").hidden = !app.problem;
  byId("problem-text").textContent = app.problem?.message ?? "";
  byId("retry").hidden = !app.problem?.retry;
});
