// The dialog for a new game: against bots, or at the user's own table.

import { button, capital, fill, html, openDialog } from "./dom.js";
import { tableForm } from "./own_table.js";
import { emblem } from "./pieces.js";
import { ask } from "./server.js";

function option(name, value, isChecked, ...label) {
  return html("label", { class: "option" }, html("input", { type: "radio", name, value, checked: isChecked }), label);
}

function botsForm(game, menu) {
  const seats = menu.colours.slice(0, game.box.seats.length).map((colour, index) =>
    option("seat", index + 1, index + 1 === (game.you ?? 1), emblem(colour), `${index + 1} ${capital(colour)}`),
  );
  const strengths = menu.strengths.map(({ bots, label, about }) =>
    option("bots", bots, bots === menu.bots, html("b", {}, label), html("small", {}, about)),
  );
  return {
    fields: [
      html("fieldset", { class: "across" }, html("legend", {}, "Your seat ", html("small", {}, "Seat 1 starts.")), seats),
      html("fieldset", {}, html("legend", {}, "Your opponents"), strengths),
    ],
    path: "new",
    read: (form) => ({ seat: Number(form.get("seat")), bots: form.get("bots") }),
  };
}

export function openMenu(game, menu, show) {
  const [body, status] = [html("div"), html("p", { class: "status", role: "alert" })];

  async function send(path, wishes) {
    fill(status, "Setting the table… The first time, new opponents can take a minute or two to learn these rules.");
    try {
      const view = await ask(path, wishes);
      dialog.close();
      show(view);
    } catch (refusal) {
      fill(status, html("strong", {}, refusal.message));
    }
  }

  function switchTo({ fields, path, read }) {
    const onsubmit = (event) => (event.preventDefault(), send(path, read(new FormData(event.target))));
    fill(body, html("form", { onsubmit }, fields, status, html("button", { class: "main", autofocus: true }, "Start")));
  }

  const modes = [["Against bots", botsForm], ["Your own table", tableForm]].map(([label, form], place) => {
    const tab = option("mode", label, !place, label);
    tab.addEventListener("change", () => switchTo(form(game, menu)));
    return tab;
  });
  const unfinished = menu.unfinished.map(({ name, text }) => html("li", {}, button(text, () => send("resume", { name }))));
  switchTo(botsForm(game, menu));
  const dialog = openDialog(
    "menu",
    html("h2", { id: "dialog-title" }, `A new game of ${game.box.name}`),
    game.box.description && html("p", {}, game.box.description),
    html("div", { class: "tabs", role: "radiogroup", "aria-label": "Kind of game" }, modes),
    body,
    game.canUndo && !game.over && html("p", {}, html("small", {}, game.isSaved
      ? "The game on the table is kept, and you can come back to it here."
      : "The game on the table could not be saved, so a new one may lose its last moves.")),
    unfinished.length > 0 && [html("h3", {}, "Or go on with an unfinished game"), html("ul", { class: "unfinished" }, unfinished)],
  );
}
