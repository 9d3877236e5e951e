// The dialog of games: a new one against bots or at the user's own table, the saved ones, and the link for a phone.

import { capital, fill, html, keep, kept, openDialog } from "./dom.js";
import { tableForm } from "./own_table.js";
import { emblem } from "./pieces.js";
import { ask, sendingForm } from "./server.js";

const title = (text) => html("h2", { id: "dialog-title" }, text);
let lastTab = 0;

function option(name, value, isChecked, ...label) {
  return html("label", { class: "option" }, html("input", { type: "radio", name, value, checked: isChecked }), label);
}

function againstBots(game, menu, show) {
  const seats = menu.colours.slice(0, game.box.seats.length).map((colour, index) =>
    option("seat", index + 1, index + 1 === (game.you ?? 1), emblem(colour), `${index + 1} ${capital(colour)}`),
  );
  const strengths = menu.strengths.map(({ bots, label, about }) => option("bots", bots, bots === menu.bots, html("b", {}, label), html("small", {}, about)));
  const fields = [
    html("fieldset", { class: "across" }, html("legend", {}, "Your seat ", html("small", {}, "Seat 1 starts.")), seats),
    html("fieldset", {}, html("legend", {}, "Your opponents"), strengths),
  ];
  return sendingForm(fields, "Start", (form) => ask("new", { seat: Number(form.get("seat")), bots: form.get("bots") }), show);
}

/** What is typed is kept under `key` until it has been sent, so that neither Esc nor a reload loses it. */
function draftedTable(game, menu, show, { key, start, label, send }) {
  const { fields, read } = tableForm(game, menu, kept(key) ?? start);
  const form = sendingForm(fields, label, (data) => send(read(data)), (view) => (keep(key, null), show(view)));
  for (const kind of ["input", "change"]) form.addEventListener(kind, () => keep(key, read(new FormData(form))));
  return form;
}

function ownTable(game, menu, show) {
  const key = `table of ${game.box.seats.length} for ${game.box.name}`;
  return [
    html("p", {}, "Enter a real game move by move, and have it reviewed. Seat 1 starts, and the others follow clockwise."),
    draftedTable(game, menu, show, { key, start: {}, label: "Start", send: (start) => ask("table", start) }),
  ];
}

function savedGames(game, menu, show) {
  const entry = ({ name, when, who, standing, over }) =>
    html("button", { name: "game", value: name, class: over ? "saved over" : "saved" }, html("b", {}, who), html("span", {}, standing), html("small", {}, when));
  return sendingForm(menu.games.map(entry), null, (form) => ask("resume", { name: form.get("game") }), show);
}

const phoneLink = (game, { link }) => [
  html("p", {}, "Scan this with a phone in the same network. Whoever has the link can play this game."),
  html("img", { src: "link.svg", class: "qr", alt: "The link as a QR code" }), html("p", {}, html("code", {}, link)),
];

export function openMenu(game, menu, show) {
  const body = html("div");
  const pages = [["Against bots", againstBots], ["Your own table", ownTable], menu.games.length && ["Saved games", savedGames], menu.link && ["On a phone", phoneLink]];
  const turnTo = (place) => fill(body, pages[(lastTab = place)][1](game, menu, show));
  turnTo(lastTab === 1 ? 1 : 0);
  const tabs = pages.map((page, place) => page ? option("mode", place, place === lastTab, page[0]) : null);
  openDialog(
    "menu",
    title(game.box.name),
    game.box.description && html("p", {}, game.box.description),
    html("div", { class: "tabs", role: "radiogroup", "aria-label": "Kind of game", onchange: (event) => turnTo(Number(event.target.value)) }, tabs),
    body,
    game.canUndo && html("p", {}, html("small", {}, game.isSaved
      ? "The game on the table is kept, and you can come back to it here."
      : "The game on the table could not be saved, so another may lose its last moves.")),
  );
}

export function openCorrection(game, menu, show) {
  const send = (start) => ask("correct", { revision: game.revision, ...start });
  const form = draftedTable(game, menu, show, { key: `correction of ${game.recordName}`, start: game.start, label: "Correct it", send });
  openDialog("menu", title("How this game began"), html("p", {}, "The moves that you have entered since stay."), form);
}
