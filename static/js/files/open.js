// The dialog that previews a file, and lets the user choose its label, classes and features.
import { Refusal, upload } from "../api.js";
import { all, button, byId, input, make, onClick } from "../dom.js";
import { count } from "../format.js";
import { openData, openRuns } from "../session.js";
import { app, latestOnly } from "../store.js";

const MOST_BYTES = 64 * 2 ** 20;
const dialog = /** @type {HTMLDialogElement} */ (byId("open"));
const nextRequest = latestOnly();
/** @param {string} name */
const control = (name) => /** @type {HTMLSelectElement} */ (byId(`open-${name}`));

/** @type {File | null} */
let file = null;
/** What the user has chosen; the server chooses the rest. @type {Query} */
let choices = {};

/** @param {File | string} [content] a file, or pasted text */
export async function openFile(content) {
  if (!dialog.open) dialog.showModal();
  file = typeof content === "string" ? new File([content], "pasted.txt") : (content ?? null);
  choices = typeof content === "string" ? { encoding: "utf-8" } : {};
  control("use").value = "training";
  control("use").disabled = !app.points.id;
  control("decimal").value = "";
  input("open-encoding").value = String(choices.encoding ?? "");
  byId("open-name").textContent = file?.name ?? "";
  byId("open-result").hidden = true;
  say("");
  if (file && /^\s*\{\s*"/.test(await file.slice(0, 100).text())) return attempt(openExperiment);
  return attempt(preview);
}

/** @param {string} message */
function say(message) {
  byId("open-problem").textContent = message;
  button("open-train").disabled = true;
}

/** @param {(file: File, signal: AbortSignal) => Promise<void>} action */
async function attempt(action) {
  const signal = nextRequest();
  if (!file) return;
  if (file.size > MOST_BYTES) return say("The file is larger than the limit of 64 MB. Use fewer rows or columns.");
  say("");
  byId("open-progress").hidden = false;
  try {
    await action(file, signal);
  } catch (error) {
    if (error instanceof Refusal) say(error.message);
    else if (!signal.aborted) throw error;
  } finally {
    if (!signal.aborted) byId("open-progress").hidden = true;
  }
}

/** @returns {Query} */
function query() {
  const use = control("use").value === "test" ? { test_for: app.points.id } : { test_size: control("test-size").value };
  return { filename: file?.name, ...choices, ...use };
}

/** @param {File} experiment @param {AbortSignal} signal */
async function openExperiment(experiment, signal) {
  await openRuns([(await upload("runs/import", experiment, {}, signal)).id]);
  dialog.close();
}

/** @param {File} table @param {AbortSignal} signal */
async function train(table, signal) {
  await openData((await upload("datasets/import", table, query(), signal)).id);
  dialog.close();
}

/** @param {string} name @param {[string, string][]} options text and value @param {string | null | undefined} value */
function offer(name, options, value) {
  control(name).replaceChildren(...options.map(([text, each]) => new Option(text, each)));
  control(name).value = value ?? "";
}

/** @param {File} table @param {AbortSignal} signal */
async function preview(table, signal) {
  /** @type {Preview} */
  const found = await upload("datasets/preview", table, query(), signal);
  const { columns, label, features, counts } = found;
  offer(
    "label",
    columns.map((column) => [column.name, column.reference]),
    label,
  );
  ["negative", "positive"].forEach((side, index) => {
    offer(
      side,
      found.all_classes.map((name) => [name, name]),
      found.classes[index] ?? choices[side],
    );
    control(side).disabled = control("use").value === "test";
  });
  control("test-size").disabled = control("use").value === "test";

  const heads = columns.map(({ reference, name, numeric }) => {
    if (reference === label) return make("th", { className: "is-label" }, name);
    const box = make("input", {
      type: "checkbox",
      value: reference,
      checked: features.includes(reference),
      disabled: !numeric,
    });
    return make("th", {}, make("label", {}, box, name));
  });
  const isUsed = (/** @type {string} */ reference) => reference === label || features.includes(reference);
  const rows = columns[0].cells.map((_, row) =>
    make(
      "tr",
      {},
      ...columns.map(({ reference, cells }) => make("td", { className: isUsed(reference) ? "" : "quiet" }, cells[row])),
    ),
  );
  const focused = document.activeElement?.closest("#open-table input")?.getAttribute("value");
  byId("open-table").replaceChildren(make("tr", {}, ...heads), ...rows);
  all("#open-table input")
    .find((box) => box.getAttribute("value") === focused)
    ?.focus();
  byId("open-notes").replaceChildren(...found.notes.map((note) => make("li", {}, note)));
  byId("open-name").textContent = `${table.name}: ${count(found.rows)} rows`;
  byId("open-result").hidden = false;
  say(found.problem ?? "");
  button("open-train").disabled = !counts;
  button("open-train").textContent = counts ? `Use ${count(counts[0])} ▲ and ${count(counts[1])} ●` : "Use this data";
}

/** @param {string} id @param {() => Query} changes */
function onChoice(id, changes) {
  byId(id).addEventListener("change", () => {
    choices = { ...choices, ...changes() };
    if (Array.isArray(choices.features) && !choices.features.length) say("Tick at least one feature.");
    else attempt(preview);
  });
}

const AFRESH = { label: undefined, features: undefined, negative: undefined, positive: undefined };
const sides = () => ({
  negative: control("negative").value || undefined,
  positive: control("positive").value || undefined,
});

onChoice("open-label", () => ({ ...AFRESH, label: control("label").value }));
onChoice("open-negative", sides);
onChoice("open-positive", sides);
onChoice("open-table", () => ({
  features: all("#open-table input:checked").map((box) => String(box.getAttribute("value"))),
}));
onChoice("open-use", () => AFRESH);
onChoice("open-test-size", () => ({}));
onChoice("open-decimal", () => ({ decimal: control("decimal").value || undefined }));
onChoice("open-encoding", () => ({ ...AFRESH, encoding: input("open-encoding").value || undefined }));

input("open-picker").addEventListener("change", () => {
  openFile(input("open-picker").files?.[0]);
  input("open-picker").value = "";
});
byId("open-text").addEventListener("input", () => openFile(input("open-text").value || undefined));
dialog.addEventListener("close", () => {
  nextRequest();
  byId("open-progress").hidden = true;
});
onClick({
  "open-choose": () => input("open-picker").click(),
  "open-train": () => attempt(train),
  "open-cancel": () => dialog.close(),
});
