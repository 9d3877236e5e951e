// The form for a game from a real table: who plays, and where it starts. Every field shows what it stands for, and
// only those that say "usual" may be left empty.

import { capital, html, select } from "./dom.js";
import { looseSeal } from "./pieces.js";

const cell = (...content) => html("td", {}, content);
const heads = (...titles) => html("tr", {}, titles.map((title) => html("th", { scope: "col" }, title)));
const number = (name, label, value, min = 0, more = {}) =>
  html("input", { type: "number", inputmode: "numeric", name, value, min, required: true, "aria-label": label, ...more });
const usual = (name, label, value, min) => number(name, label, value, min, { required: false, placeholder: "usual" });
const labelled = (text, field, className) => html("label", { class: className }, text, field);
const fields = (title, ...content) => html("section", {}, title && html("h3", {}, title), html("p", { class: "fields" }, content));
const seatOptions = (box, text = "Seat") => box.seats.map((_, index) => [index + 1, `${text} ${index + 1}`]);
const tick = (name, text, checked, more) => html("label", { class: "option" }, html("input", { type: "checkbox", name, checked, ...more }), text);

function playersTable(box, menu, { names, colours }) {
  const options = menu.colours.map((colour) => [colour, capital(colour)]);
  const rows = box.seats.map((_, index) => {
    const name = html("input", { name: "name", value: names?.[index], maxlength: 40, autocomplete: "off", "aria-label": `Name in seat ${index + 1}` });
    return html("tr", {}, cell(index + 1), cell(name), cell(select("colour", `Colour of seat ${index + 1}`, options, (colours ?? menu.colours)[index])));
  });
  return html("table", {}, heads("Seat", "Name", "Colour"), rows);
}

function standings(box, menu, position) {
  const rows = box.seats.map((_, index) =>
    html(
      "tr", {}, cell(index + 1), cell(number("purse", `Ducats of seat ${index + 1}`, (position.ducats ?? menu.purses)[index])),
      box.areas.map((area) => cell(number(`points ${area}`, `${capital(area)} points of seat ${index + 1}`, position.points?.[index]?.[area] ?? 0))),
    ),
  );
  const piles = Object.keys(box.piles).map((name) => labelled(capital(name), usual(`pile ${name}`, `${capital(name)} cards left`, position.piles?.[name])));
  return [
    fields(null, labelled("Round", number("round", "Round", position.round ?? 1, 1)), labelled("First player", select("first", "First player", seatOptions(box), position.first))),
    html("table", { class: "standings" }, heads("", "Ducats", ...box.areas.map((area) => html("span", { title: area }, looseSeal(area), html("small", {}, area)))), rows),
    piles.length > 0 && fields(["Cards left in each pile ", html("small", {}, "As usual, all but those on the board.")], piles),
  ];
}

const memoryField = ({ rule, name }, key) => `remembers ${rule} ${name} ${key}`;

function memories(box, menu, position) {
  const shown = (word) => (menu.colours.includes(word) ? `Seat ${menu.colours.indexOf(word) + 1}` : word);
  return menu.memories.map((memory) => {
    const [title, held] = [`${box.rules[memory.rule].title}: ${memory.name.replaceAll("_", " ")}`, position.remembers?.[memory.rule]?.[memory.name]];
    const options = [...new Set([memory.start, ...memory.words])].map((word) => [word, shown(word)]);
    const field = (key) => {
      const [name, label, value] = [memoryField(memory, key), `${title} ${shown(key)}`.trim(), (key ? held?.[key] : held) ?? memory.start];
      if (!memory.takesNumbers) return select(name, label, options, value);
      return memory.words.length ? html("input", { name, value, required: true, size: 6, "aria-label": label }) : number(name, label, value, null);
    };
    return fields(title, memory.index ? memory.keys.map((key) => labelled(capital(shown(key)), field(key))) : field(""));
  });
}

/** A record that was written by hand may give a room or a card in short. */
const roomIn = (given) => (typeof given === "string" ? { seal: given, ducats: 0 } : typeof given === "number" ? { seal: null, ducats: given } : given);
const cardIn = (given) => (typeof given === "string" ? { card: given.replace(/\s+\d+$/, ""), slot: Number(given.match(/\d+$/)) } : given);

function roomFields(box, menu, place, mark, given) {
  const [room, seals] = [`room ${place}`, box.seals.map((seal) => [seal, capital(seal)])];
  const seal = given?.seal ?? (given?.seal === null || mark === "coin" ? "no seal" : "");
  const lies = [["", "Face up"], ["down", "Face down"], ...seatOptions(box, "Claimed by")];
  return html(
    "p", { class: "fields" },
    labelled(html("b", {}, capital(room)), select(`seal ${place}`, `Seal on ${room}`, [["", "Which seal?"], ["no seal", "No seal"], ...seals], seal, true)),
    labelled("Ducats", number(`ducats ${place}`, `Ducats on ${room}`, given?.ducats ?? (mark === "coin" ? menu.ducatsPerRoom : 0))),
    labelled("It lies", select(`room ${place}`, `How ${room} lies`, lies, given?.claimed_by ?? (given?.face_down ? "down" : ""))),
  );
}

function slotFields(box, place, laid, arrival) {
  const [slot, cards] = [`slot ${place}`, [...Object.keys(box.deck), ...Object.keys(box.piles)].map((card) => [card, card])];
  return html(
    "p", { class: "fields slot-fields" },
    labelled(html("b", {}, capital(slot)), select(`card ${place}`, `Card in ${slot}`, [["", "Free"], ...cards], laid?.card)),
    labelled("Came as no.", number(`arrival ${place}`, `When the card in ${slot} came`, arrival || null, 1, { required: false, placeholder: "any" }), "if-card"),
    labelled("Hired by", select(`by ${place}`, `Who hired the card in ${slot}`, [["", "Unknown"], ...seatOptions(box)], laid?.by), "if-hired"),
    labelled("It lies", select(`down ${place}`, `How the card in ${slot} lies`, [["", "Face up"], ["down", "Face down"]], laid?.face_down && "down"), "if-family"),
    labelled("Strength", usual(`strength ${place}`, `Changed strength in ${slot}`, laid?.strength), "if-family"),
  );
}

function palace({ box, table }, menu, position) {
  const cards = (position.cards ?? []).map(cardIn);
  const places = table.rooms.map(({ mark }, index) => {
    const order = cards.findIndex(({ slot }) => slot === index + 1);
    const given = position.rooms && (roomIn(position.rooms[Array.isArray(position.rooms) ? index : index + 1]) ?? { seal: null, ducats: 0 });
    return [roomFields(box, menu, index + 1, mark, given), slotFields(box, index + 1, cards[order], order + 1)];
  });
  return [
    html("p", {}, html("small", {}, "Go round clockwise. Slot 1 lies between rooms 1 and 2.")),
    html("div", { class: "places" }, places),
    fields(
      null, labelled("Next to move", select("turn", "Next to move", [["", "As the cards say"], ...seatOptions(box)], position.turn)),
      labelled("Door at room", usual("door", "Door at room", position.door, 1)), labelled("Scoring starts at", usual("scoring_start", "Scoring starts at", position.scoring_start, 1)),
    ),
    fields(
      ["Cards still held ", html("small", {}, "Needed after a call or a pass.")],
      box.seats.map((_, index) => labelled(`Seat ${index + 1}`, usual("held", `Cards held by seat ${index + 1}`, position.held?.[index]))),
    ),
    box.hasBoosts && fields("Has boosted a card", seatOptions(box).map(([value, text]) => tick("boosted", text, position.boosted?.includes(value), { value }))),
  ];
}

/** A part of the form that counts only while it is ticked. */
function optional(name, text, isOn, content) {
  const part = html("fieldset", { hidden: !isOn, disabled: !isOn }, content);
  return [tick(name, text, isOn, { onchange: (event) => (part.hidden = part.disabled = !event.target.checked) }), part];
}

const numberIn = (text) => (text ? Number(text) : undefined);

function readPalace(table, form) {
  const places = table.rooms.map((_, index) => (name) => form.get(`${name} ${index + 1}`));
  const rooms = places.map((get) => ({
    seal: get("seal") === "no seal" ? null : get("seal") || undefined,
    ducats: numberIn(get("ducats")), face_down: get("room") !== "", claimed_by: numberIn(get("room")) || undefined,
  }));
  const arrival = ({ slot }) => numberIn(places[slot - 1]("arrival")) ?? 99;
  const cards = places
    .map((get, index) => ({ slot: index + 1, card: get("card"), face_down: get("down") === "down", by: numberIn(get("by")), strength: numberIn(get("strength")) }))
    .filter((laid) => laid.card)
    .sort((one, other) => arrival(one) - arrival(other));
  const [turn, door, scoring_start] = ["turn", "door", "scoring_start"].map((name) => numberIn(form.get(name)));
  const held = form.getAll("held").some(Boolean) ? form.getAll("held").map(numberIn) : undefined;
  return { rooms, cards, turn, door, scoring_start, held, boosted: form.getAll("boosted").map(Number) };
}

function readMemories(menu, form) {
  const found = {};
  for (const memory of menu.memories) {
    const get = (key) => form.get(memoryField(memory, key));
    const changed = (memory.index ? memory.keys : [""]).filter((key) => get(key) !== memory.start).map((key) => [key, get(key)]);
    if (changed.length) found[memory.rule] = { ...found[memory.rule], [memory.name]: memory.index ? Object.fromEntries(changed) : get("") };
  }
  return menu.memories.length ? found : undefined;
}

function readPosition({ box, table }, menu, form) {
  return {
    round: numberIn(form.get("round")),
    first: Number(form.get("first")),
    ducats: form.getAll("purse").map(numberIn),
    points: box.seats.map((_, seat) => Object.fromEntries(box.areas.map((area) => [area, numberIn(form.getAll(`points ${area}`)[seat])]))),
    piles: Object.fromEntries(Object.keys(box.piles).map((name) => [name, numberIn(form.get(`pile ${name}`))])),
    remembers: readMemories(menu, form),
    ...(form.has("filled") && readPalace(table, form)),
  };
}

/** `start` is what to show at first, in the shape that `read` gives. */
export function tableForm(game, menu, start) {
  const [{ box }, position] = [game, start.position ?? {}];
  const fields = html(
    "div", { class: "own-table" },
    playersTable(box, menu, start),
    optional("midway", "Start from a position", Boolean(start.position), [
      standings(box, menu, position), memories(box, menu, position),
      optional("filled", "Set out the rooms and cards too", Boolean(position.rooms), palace(game, menu, position)),
    ]),
  );
  const all = (selector, within = fields) => [...within.querySelectorAll(selector)];
  const [choosers, held] = [all("[name=colour]"), all("[name=held]")];
  let colours = [];
  function update(event) {
    // Two seats swap a colour that both want, and a card is listed in the colour that its owner now has.
    const seat = choosers.indexOf(event?.target);
    const rival = seat >= 0 && choosers.find((other) => other !== event.target && other.value === event.target.value);
    if (rival) rival.value = colours[seat];
    colours = choosers.map((chooser) => chooser.value);
    for (const slot of all(".slot-fields")) {
      const chooser = slot.querySelector("select");
      for (const option of [...chooser.options].filter(({ value }) => Object.hasOwn(box.deck, value))) {
        const card = box.deck[option.value];
        option.textContent = `${colours[card.owner - 1] ?? card.colour} ${card.value}`;
      }
      const kinds = { "if-card": chooser.value, "if-family": Object.hasOwn(box.deck, chooser.value), "if-hired": Object.hasOwn(box.piles, chooser.value) };
      for (const label of all("[class^=if-]", slot)) label.hidden = label.lastChild.disabled = !kinds[label.className];
    }
    for (const field of held) field.required = held.some(({ value }) => value);
  }
  fields.addEventListener("input", update);
  update();
  const read = (form) => ({ names: form.getAll("name"), colours: form.getAll("colour"), position: form.has("midway") ? readPosition(game, menu, form) : null });
  return { fields, read };
}
