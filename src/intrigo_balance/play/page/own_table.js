// The forms for a game from a real table: who plays, where it starts, and who held which card.

import { button, capital, fill, html, openDialog } from "./dom.js";
import { cardName, looseCard, looseSeal } from "./pieces.js";

const cell = (...content) => html("td", {}, content);
const heads = (...titles) => html("tr", {}, titles.map((title) => html("th", { scope: "col" }, title)));
const number = (name, label, value = null, min = 0) => html("input", { type: "number", name, value, min, "aria-label": label });
const labelled = (text, field) => html("label", {}, text, field);

/** Each option is `[value, text]`. */
function select(name, label, options, chosen = "") {
  const entries = options.map(([value, text]) => html("option", { value, selected: String(value) === String(chosen) }, text));
  return html("select", { name, "aria-label": label }, entries);
}

const seatOptions = (box) => box.seats.map((_, index) => [index + 1, `Seat ${index + 1}`]);

function playersTable(box, menu) {
  const colours = menu.colours.map((colour) => [colour, capital(colour)]);
  const rows = box.seats.map((_, index) => {
    const name = html("input", { name: "name", maxlength: 40, autocomplete: "off", "aria-label": `Name in seat ${index + 1}` });
    return html("tr", {}, cell(index + 1), cell(name), cell(select("colour", `Colour of seat ${index + 1}`, colours, menu.colours[index])));
  });
  return html("table", {}, heads("Seat", "Name", "Colour"), rows);
}

function standings(box, menu) {
  const rows = box.seats.map((_, index) =>
    html(
      "tr", {}, cell(index + 1), cell(number("purse", `Ducats of seat ${index + 1}`, menu.purses[index])),
      box.areas.map((area) => cell(number(area, `${capital(area)} points of seat ${index + 1}`, 0))),
    ),
  );
  const piles = Object.keys(box.piles).map((name) => labelled(capital(name), number(`pile ${name}`, `${capital(name)} cards left`)));
  return [
    html("p", { class: "fields" }, labelled("Round", number("round", "Round", 1, 1)), labelled("First player", select("first", "First player", seatOptions(box)))),
    html("table", {}, heads("Seat", "Ducats", ...box.areas.map((area) => [looseSeal(area), html("small", {}, area)])), rows),
    piles.length > 0 && [html("b", {}, "Cards left in each pile ", html("small", {}, "Leave empty if no earlier round took any.")), html("p", { class: "fields" }, piles)],
  ];
}

function palace(box, rooms) {
  const seals = [["", "–"], ...box.areas.map((area) => [area, area])];
  const cards = [["", "–"], ...[...Object.keys(box.deck), ...Object.keys(box.piles)].map((card) => [card, card])];
  const lies = [["", "face up"], ["down", "face down"]];
  const claims = seatOptions(box).map(([seat]) => [seat, `claimed by ${seat}`]);
  const hirers = seatOptions(box).map(([seat]) => [seat, `hired by ${seat}`]);
  const rows = rooms.map((_, index) => {
    const [room, slot] = [`room ${index + 1}`, `slot ${index + 1}`];
    return html(
      "tr", {}, cell(index + 1), cell(select("seal", `Seal on ${room}`, seals)), cell(number("ducats", `Ducats on ${room}`)),
      cell(select("room lies", `How ${room} lies`, [...lies, ...claims])), cell(select("card", `Card in ${slot}`, cards)),
      cell(select("card lies", `How the card in ${slot} lies`, [...lies, ...hirers])), cell(number("strength", `Changed strength in ${slot}`)),
      cell(number("arrival", `When the card in ${slot} came`, null, 1)),
    );
  });
  const perSeat = (field) => box.seats.map((_, index) => labelled(`Seat ${index + 1}`, field(index + 1)));
  return [
    html("p", {}, html("small", {}, "Slot 1 lies between rooms 1 and 2. Leave empty what you do not know, or what is as usual.")),
    html("table", {}, heads("No.", "Seal", "Ducats", "Room", "Card in slot", "Card", "Strength", "Came as no."), rows),
    html(
      "p", { class: "fields" }, labelled("Next to move", select("turn", "Next to move", [["", "–"], ...seatOptions(box)])),
      labelled("Door at room", number("door", "Door at room", null, 1)), labelled("Scoring starts at", number("scoring_start", "Scoring starts at", null, 1)),
    ),
    html("b", {}, "Cards still held"), html("p", { class: "fields" }, perSeat((seat) => number("held", `Cards held by seat ${seat}`))),
    box.hasBoosts && [html("b", {}, "Has boosted a card"), html("p", { class: "fields" }, perSeat((seat) => html("input", { type: "checkbox", name: "boosted", value: seat })))],
  ];
}

/** A part of the form that counts only while it is ticked. */
function optional(name, text, content) {
  const part = html("fieldset", { hidden: true, disabled: true }, content);
  const onchange = (event) => (part.hidden = part.disabled = !event.target.checked);
  return [html("label", { class: "option" }, html("input", { type: "checkbox", name, onchange }), text), part];
}

function readPalace(form) {
  const all = (name) => form.getAll(name).map((value) => (value === "" ? undefined : Number.isNaN(Number(value)) ? value : Number(value)));
  const [ducats, roomLies, cardLies, strength, arrival] = ["ducats", "room lies", "card lies", "strength", "arrival"].map(all);
  const seatIn = (lies) => (typeof lies === "number" ? lies : undefined);
  const rooms = all("seal").map((seal, at) => ({ seal, ducats: ducats[at], face_down: roomLies[at] !== undefined, claimed_by: seatIn(roomLies[at]) }));
  const cards = all("card")
    .map((card, at) => ({ slot: at + 1, card, face_down: cardLies[at] === "down", by: seatIn(cardLies[at]), strength: strength[at] }))
    .filter((laid) => laid.card)
    .sort((one, other) => (arrival[one.slot - 1] ?? 99) - (arrival[other.slot - 1] ?? 99));
  const [[turn], [door], [scoring_start], held] = ["turn", "door", "scoring_start", "held"].map(all);
  const hands = held.some((size) => size !== undefined) ? held.map((size) => size ?? 0) : undefined;
  return { rooms, cards, turn, door, scoring_start, held: hands, boosted: all("boosted") };
}

function readPosition(box, form) {
  return {
    round: Number(form.get("round")),
    first: Number(form.get("first")),
    ducats: form.getAll("purse").map(Number),
    points: box.seats.map((_, seat) => Object.fromEntries(box.areas.map((area) => [area, Number(form.getAll(area)[seat])]))),
    piles: Object.fromEntries(Object.keys(box.piles).filter((name) => form.get(`pile ${name}`)).map((name) => [name, Number(form.get(`pile ${name}`))])),
    ...(form.has("filled") && readPalace(form)),
  };
}

export function tableForm({ box, table }, menu) {
  const fields = html(
    "div", { class: "own-table" },
    html("p", {}, "Enter a real game move by move, and have it reviewed. Seat 1 starts, and the others follow clockwise."),
    playersTable(box, menu),
    optional("midway", "Start from a position", [standings(box, menu), optional("filled", "Set out the rooms and cards too", palace(box, table.rooms))]),
  );
  const choosers = [...fields.querySelectorAll("[name=colour]")];
  let colours = [];
  // Two seats swap a colour that both want, and a card is listed in the colour that its owner now has.
  function recolour(event) {
    const seat = choosers.indexOf(event?.target);
    const rival = seat >= 0 && choosers.find((other) => other !== event.target && other.value === event.target.value);
    if (rival) rival.value = colours[seat];
    colours = choosers.map((chooser) => chooser.value);
    for (const option of fields.querySelectorAll("[name=card] option")) {
      const card = Object.hasOwn(box.deck, option.value) && box.deck[option.value];
      if (card) option.textContent = `${colours[card.owner - 1] ?? card.colour} ${card.value}`;
    }
  }
  fields.addEventListener("change", recolour);
  recolour();
  const read = (form) => ({ names: form.getAll("name"), colours: form.getAll("colour"), position: form.has("midway") ? readPosition(box, form) : null });
  return { fields, path: "table", read };
}

/** `send` takes the hands, and returns why they were refused, if they were. */
export function openHands({ box, unplayed }, send) {
  const holders = [["", "Unknown"], ...box.seats.map((seat, index) => [index + 1, seat.name])];
  const choices = unplayed.cards.map(({ card, seat }) => select(card, `Holder of ${cardName(box, card)}`, holders, seat ?? ""));
  const status = html("p", { class: "status", role: "alert" });
  async function save() {
    const hands = box.seats.map((_, index) => choices.filter((choice) => Number(choice.value) === index + 1).map((choice) => choice.name));
    const refusal = await send(hands);
    if (refusal) fill(status, html("strong", {}, refusal));
    else dialog.close();
  }
  const dialog = openDialog(
    "",
    html("h2", { id: "dialog-title" }, `Unplayed cards of round ${unplayed.round}`),
    html("p", {}, "Who holds them, or was left with them? Any may stay unknown. The more is known, the sharper the hints and the review."),
    html("div", { class: "holders" }, choices.map((choice) => html("label", {}, looseCard(box, choice.name), choice))),
    status, button("Save", save, { class: "main" }),
  );
}
