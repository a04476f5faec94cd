// "Will it converge?": the verdict, its evidence, and what holds the run back.
import "../analysis.js";
import { bold, byId, make, onClick } from "../dom.js";
import { count, counted, rough } from "../format.js";
import { seek } from "../player.js";
import { app, update, watch } from "../store.js";
import { diagnosisNote } from "./fixes.js";

const MOST_NAMED = 6;

/** @param {Run} run @param {State} state @param {Analysis} analysis @returns {[string, string]} the text and its tone */
function headline(run, state, { separable }) {
  const { settings, dataset } = run;
  const line = settings.lift.length
    ? "flat boundary in the lifted space"
    : dataset.feature_names.length > 2
      ? "flat boundary"
      : "line";
  if (state.status === "diverged") return ["Diverged: the numbers overflowed.", "wrong"];
  if (state.status === "converged") {
    return state.misclassified
      ? [`Settled, with ${count(state.misclassified)} wrong.`, ""]
      : ["Converged: every training point is right.", "right"];
  }
  if (!state.weights && separable !== null)
    return [
      separable
        ? `Even a ${line} separates these points.`
        : `No ${line} separates these points, but this model can bend.`,
      "",
    ];
  if (separable === false && state.loss !== undefined)
    return [`The loss can settle, but no ${line} separates these points.`, ""];
  if (separable === null) return ["Too close to call: rounding hides the answer.", ""];
  if (!separable)
    return [`No: no ${line}${settings.fit_bias !== false ? "" : " with this bias"} separates these points.`, "wrong"];
  return [`${state.status === "stopped" ? "Yes, but not yet" : "Yes"}: a ${line} separates these points.`, "right"];
}

/** @param {Analysis} analysis */
function whyNot({ witness, contradictions, cycle }) {
  const rows = (witness?.rows ?? []).map((row) => row + 1);
  const named =
    rows.length > MOST_NAMED ? `${rows.length} of the rows` : `${rows.length > 1 ? "rows" : "row"} ${rows.join(", ")}`;
  const pairs = contradictions.map(([first, second]) => `${first + 1} and ${second + 1}`);
  return [
    pairs.length
      ? `Rows ${pairs.join("; ")} are the same point with opposite labels.`
      : `No flat boundary gets ${named} right at once.`,
    cycle
      ? ` From epoch ${count(cycle.first_epoch + 1)} the weights repeat every ${cycle.period > 1 ? counted(cycle.period, "epoch") : "epoch"}, a cycle of ${counted(cycle.updates, "update")}.`
      : "",
  ];
}

/** @param {State} state @param {Analysis} analysis */
function detail(state, analysis) {
  const { separable, update_bound, why_no_bound } = analysis;
  if (separable === false) return whyNot(analysis);
  if (update_bound === null) return separable ? [why_no_bound ?? ""] : [];
  const bound = update_bound < 1e12 ? count(Math.floor(update_bound)) : rough(update_bound);
  const used = state.status === "converged" ? `it took ${count(state.updates)}` : `${count(state.updates)} so far`;
  return ["Theorem: at most ", bold(bound), ` update${bound === "1" ? "" : "s"}; ${used}.`];
}

watch(["state", "analysis"], () => {
  const { run, state, analysis } = app;
  // The last verdict stays, greyed, until the next arrives, so that the panel does not jump.
  byId("verdict").classList.toggle("stale", !analysis);
  byId("verdict").hidden = !run;
  if (!run || !state || !analysis) return;
  const [text, className] = headline(run, state, analysis);
  byId("verdict-headline").replaceChildren(make("span", { className }, text));
  byId("verdict-detail").replaceChildren(...detail(state, analysis));
});

watch(["analysis", "showEvidence"], () => {
  const { analysis, showEvidence } = app;
  if (!analysis) return;
  const { margin, radius, widest, witness, cycle, proof } = analysis;
  byId("verdict-terms").hidden = !proof;
  byId("radius").textContent = rough(radius);
  byId("margin").textContent = rough(margin ?? 0);
  const toggle = { hidden: !widest && !witness, textContent: widest ? "Widest line" : "Witness" };
  Object.assign(byId("show-evidence"), toggle, { ariaPressed: String(showEvidence) });
  byId("show-cycle").hidden = !cycle;
  byId("show-proof").classList.toggle("pointless", !analysis.separable);
});

watch(
  ["analysis"],
  () => app.analysis && byId("diagnoses").replaceChildren(...(app.analysis.diagnoses ?? []).map(diagnosisNote)),
);

onClick({
  "show-evidence": () => update({ showEvidence: !app.showEvidence }),
  "show-cycle"() {
    update({ side: "weights" });
    if (app.run && app.analysis?.cycle) seek(app.analysis.cycle.first_epoch * app.run.epoch_length);
  },
});
