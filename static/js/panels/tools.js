// The buttons above the plot: which class a click adds, erase, undo and redo.
import { button, byId, classMark, make, onClick } from "../dom.js";
import { canEdit } from "../edits.js";
import { label } from "../format.js";
import { history, redo, undo } from "../session.js";
import { app, update, watch } from "../store.js";

onClick({
  "add-negative": () => update({ tool: -1 }),
  "add-positive": () => update({ tool: 1 }),
  erase: () => update({ tool: app.tool ? 0 : -1 }),
  undo,
  redo,
});

watch(["points", "run", "choices", "tool"], () => {
  for (const [id, tool] of Object.entries({ "add-negative": -1, "add-positive": 1, erase: 0 })) {
    const name = app.points.classes[+(tool > 0)];
    if (tool)
      button(id).replaceChildren(
        classMark(tool),
        ` ${name}`,
        make("span", { className: "sign" }, ` ${label(tool, app.choices)}`),
      );
    button(id).ariaPressed = String(canEdit() && app.tool === tool);
    button(id).disabled = !canEdit();
  }
  byId("tools-label").textContent = canEdit() ? `Click to ${app.tool ? "add" : "erase"}` : "Too many points to edit";
  button("undo").disabled = !history.past.length;
  button("redo").disabled = !history.future.length;
});
