import { openAddress } from "./address.js";
import "./announcer.js";
import "./layout.js";
import "./sharing.js";
import { all, byId, onClick } from "./dom.js";
import "./keys.js";
import "./panels/curve.js";
import "./panels/data.js";
import "./panels/hint.js";
import "./panels/learner.js";
import "./panels/line.js";
import "./panels/problem.js";
import "./panels/step.js";
import "./panels/tools.js";
import "./panels/transport.js";
import "./panels/verdict.js";
import "./plot/gestures.js";
import "./side.js";
import { app, watch } from "./store.js";

/** Opens the file dialog, whose module is loaded on first use. @param {File | string} [content] */
const openFile = async (content) => (await import("./files/open.js")).openFile(content);

onClick({
  "open-file": openFile,
  "show-table": async () => (await import("./panels/table.js")).toggleTable(),
});
for (const item of all("[data-export]")) {
  item.addEventListener("click", async () => (await import("./files/export.js")).save(String(item.dataset.export)));
}

for (const item of all("[data-comparison]")) {
  item.addEventListener("click", async () =>
    (await import("./compare/setups.js")).compare(String(item.dataset.comparison)),
  );
}
for (const item of all("[data-lesson]")) {
  item.addEventListener("click", async () =>
    (await import("./lessons/player.js")).openScene(Number(item.dataset.lesson), 1),
  );
}
watch(["practising"], () => app.practising && import("./lessons/practice.js"));
watch(["rivals"], () => app.rivals.length && import("./compare/board.js"));

watch(["run"], () => {
  const isOffered = (/** @type {string | undefined} */ kind) =>
    !app.rivals.length && (kind !== "script" || app.run?.settings.model === "perceptron");
  for (const item of all("[data-export]")) item.hidden = !isOffered(item.dataset.export);
  byId("export-note").hidden = !app.rivals.length;
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});
addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text/plain") ?? "";
  const isInField = target instanceof Element && target.matches("input, textarea");
  const content = text.trim().includes("\n") ? text : clipboardData?.files[0];
  if (content && !isInField) openFile(content);
});

openAddress();
