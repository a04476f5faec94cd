// The one line above the plot that says what to do.
import { byId, classMark, make } from "../dom.js";
import { canPlace } from "../edits.js";
import { counted } from "../format.js";
import { app, watch } from "../store.js";

function hint() {
  const { points, run, state, analysis } = app;
  if (!run || !state)
    return app.opening ? "Loading…" : "Click the plot to add some ▲, then choose ● and add some of those.";
  if (!points.rows.some((row) => row.y !== points.rows[0].y))
    return "Add a point of the other class: the line splits ▲ from ●.";
  const next = !canPlace()
    ? "press Fit to look closely, or change a setting"
    : points.source.source === "iris"
      ? "add a ▲ among the ●, or try XOR"
      : "add a point on the wrong side";
  switch (state.status) {
    case "converged":
      return `Converged after ${counted(state.updates, "update")}. Next, ${next}.`;
    case "stopped":
      if (analysis?.separable === false) return "No line can split these points. Next, show the witness, or try a fix.";
      return `Stopped at the limit of ${counted(state.epoch, "epoch")}. Next, see “Will it converge?”.`;
    case "diverged":
      return "The numbers overflowed. Next, try a smaller learning rate.";
    default:
      if (app.playing)
        return `Each mistake moves the line.${canPlace() ? " Click to add points while it learns." : ""}`;
      return state.step
        ? "Paused. Press Play to go on, or take one sample at a time."
        : "Press Play: the line learns to split ▲ from ●";
  }
}

watch(["run", "state", "playing", "opening", "analysis"], () => {
  const text = hint();
  if (byId("hint").textContent === text) return;
  const parts = text.split(/([▲●])/).map((part) => (part === "▲" ? classMark(-1) : part === "●" ? classMark(1) : part));
  byId("hint").replaceChildren(make("span", {}, ...parts));
});
