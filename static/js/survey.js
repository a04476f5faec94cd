// Looks ahead in the run on screen, for the timeline and the learning curve.
import { get, states } from "./api.js";
import { app, latestOnly, report, update, watch } from "./store.js";

const nextSurvey = latestOnly();
const nextCurve = latestOnly();
let isSurveying = false;
let curveWanted = "";

/** Has the server compute a little further. @param {Run} run @param {AbortSignal} signal */
async function extend(run, signal) {
  /** @type {Timeline} */
  const timeline = await get(`runs/${run.id}/timeline`, {}, signal);
  if (run === app.run && timeline.known_until >= (app.timeline?.known_until ?? 0)) update({ timeline });
}

/** The curve reaches some way past the viewer: far enough to jump ahead, near enough to see each epoch. */
async function loadCurve() {
  const { run, state, timeline } = app;
  if (!run || !state || !timeline) return;
  let horizon = 20;
  while (horizon <= state.epoch) horizon *= 5;
  const step = Math.min(horizon * run.epoch_length, timeline.known_until);
  if (curveWanted === `${run.id} ${step}`) return;
  curveWanted = `${run.id} ${step}`;
  // Each entry costs the server a pass over the data.
  const cells = run.rows.length * run.dataset.feature_names.length;
  const entries = Math.max(10, Math.min(200, Math.floor(2e7 / cells)));
  try {
    const curve = await get(`runs/${run.id}/curve`, { step, entries }, nextCurve());
    if (run === app.run) update({ curve });
  } catch (error) {
    report(error);
  }
}

/** @param {Run} run @param {AbortSignal} signal */
export async function surveyToEnd(run, signal) {
  while (run === app.run && typeof app.timeline?.end !== "number") await extend(run, signal);
}

async function lookAhead() {
  const { run } = app;
  const signal = nextSurvey();
  if (!run) return;
  isSurveying = true;
  try {
    await extend(run, signal);
  } catch (error) {
    report(error, lookAhead);
  } finally {
    if (!signal.aborted) isSurveying = false;
  }
}

watch(["run"], () => {
  curveWanted = "";
  update({ timeline: null, curve: null });
  lookAhead();
});

watch(["state", "timeline"], loadCurve);

watch(["state"], async () => {
  const { run, state, timeline } = app;
  if (!run || !state) return;
  if (timeline?.end === null && state.step >= timeline.known_until && !isSurveying) lookAhead();
  if (state.wrong) return;
  // A new run's first state comes without its wrong rows.
  try {
    const [whole] = await states(run.id, { start: state.step });
    if (state === app.state) update({ state: whole });
  } catch (error) {
    report(error);
  }
});
