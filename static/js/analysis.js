// Asks why the run on screen converges, or does not: first the verdict, then the slower diagnoses.
import { get } from "./api.js";
import { app, latestOnly, report, update, watch } from "./store.js";

/** Someone who is drawing gets their line first. */
const LULL = 120;
const nextAnalysis = latestOnly();

async function analyse() {
  const { run } = app;
  const signal = nextAnalysis();
  update({ analysis: null });
  await new Promise((resolve) => setTimeout(resolve, LULL));
  try {
    for (const diagnose of run ? ["false", "true"] : []) {
      const analysis = await get(`runs/${run?.id}/analysis`, { diagnose }, signal);
      if (run === app.run) update({ analysis });
    }
  } catch (error) {
    report(error, analyse);
  }
}

watch(["run"], analyse);
