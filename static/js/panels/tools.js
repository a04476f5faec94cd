// The buttons above the plot: which class a click adds, erase, undo and redo.
import { button, byId, classMark, make, onClick } from "../dom.js";
import { canEdit, canPlace } from "../edits.js";
import { label } from "../format.js";
import { history } from "../history.js";
import { redo, undo } from "../session.js";
import { app, update, watch } from "../store.js";

onClick({
  "add-negative": () => update({ tool: -1 }),
  "add-positive": () => update({ tool: 1 }),
  erase: () => update({ tool: app.tool ? 0 : -1 }),
  undo,
  redo,
});

watch(["points", "run", "choices", "tool", "panels"], () => {
  for (const [id, tool] of Object.entries({ "add-negative": -1, "add-positive": 1, erase: 0 })) {
    const name = app.points.classes[+(tool > 0)];
    const isOffered = tool ? canPlace() : canEdit();
    if (tool)
      button(id).replaceChildren(
        classMark(tool),
        ` ${name}`,
        make("span", { className: "sign" }, ` ${label(tool, app.choices)}`),
      );
    button(id).ariaPressed = String(isOffered && app.tool === tool);
    button(id).disabled = !isOffered;
  }
  byId("tools-label").textContent = !canEdit()
    ? "Too many points to edit"
    : app.tool
      ? canPlace()
        ? "Click to add"
        : "Classes"
      : "Click to erase";
  button("undo").disabled = !history.past.length;
  button("redo").disabled = !history.future.length;
});
