// What lies around the palace: the players, the rules, the piles, and the story so far.

import { byId, capital, counted, fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { cardName, coin, emblem, looseSeal } from "./pieces.js";

export function pointsOf(box, player) {
  return player.points.map((held, area) =>
    html(
      "span", { class: held ? "held" : "", role: "img", title: `${capital(box.areas[area])}: ${held}`, "aria-label": `${box.areas[area]} ${held}` },
      looseSeal(box.areas[area]), held || "–",
    ),
  );
}

function standingOf(table, player, seat) {
  if (table.winners.includes(seat)) return "Winner";
  if (player.short === null) return counted(player.points.reduce((sum, held) => sum + held), "point");
  return player.short ? [player.short, html("span", { class: "wide" }, player.short === 1 ? " point" : " points"), " to win"] : "At the goal";
}

function playerPanel(box, table, player, index) {
  const [seat, { name, colour, team }] = [index + 1, box.seats[index]];
  return html(
    "article", { class: `player panel${table.turn === seat || table.winners.includes(seat) ? " active" : ""}` },
    html(
      "h3", {}, emblem(colour), html("span", { class: "name", title: `Seat ${seat}, ${colour}: ${name}` }, name),
      table.turn === seat && html("span", { class: "tag wide" }, "to move"),
      html("span", { class: "purse", title: counted(player.purse, "ducat") }, coin(player.purse), html("span", { class: "unseen" }, " ducats")),
    ),
    html("p", { class: "points" }, pointsOf(box, player)),
    html(
      "p", { class: "standing", title: player.ways.join("\n") },
      html("span", { class: player.short !== null && player.short <= 1 ? "close-to-winning" : "" }, standingOf(table, player, seat)),
      table.first === seat && html("span", { title: "First player" }, "1st", html("span", { class: "wide" }, " player")),
      team && html("span", { class: `team team-${team}`, title: `Team ${team}` }, html("span", { class: "wide" }, "Team "), team),
    ),
  );
}

function pileRow(name, pile, prices) {
  const price = prices.length ? `${counted(prices[0], "ducat")}, ${prices.length} left` : "sold out";
  return html(
    "button", { type: "button", class: `pile${prices.length ? "" : " sold-out"}`, "data-click": `pile:${name}`, "aria-label": `${name}, ${price}. ${pile.text}` },
    html("span", { class: "picture" }, icon(pile.power)),
    html("b", {}, capital(name)),
    html("span", { class: "prices" }, prices.length ? prices.map((each, place) => coin(each, place ? "later" : "")) : "sold out"),
    html("small", {}, pile.text),
  );
}

export function drawPanels(box, table) {
  fill(byId("players"), table.players.map((player, index) => playerPanel(box, table, player, index)));
  byId("players").classList.toggle("crowded", table.players.length > 4);
  const piles = Object.entries(box.piles).map(([name, pile]) => pileRow(name, pile, table.prices[name]));
  const bank = table.bank !== null && html("small", {}, `The bank holds ${table.bank}`);
  fill(byId("piles"), html("h3", {}, piles.length ? "For hire" : "No influence cards", bank), piles);
  byId("piles").classList.toggle("crowded", piles.length > 6);
}

/** `known` is what the written rules remember, and have shown of the others' hands. */
export function drawRules(box, panel, known, withPiles = false) {
  const list = (title, items) => items.length > 0 && [html("h3", {}, title), html("ul", {}, items.map((item) => html("li", {}, item)))];
  const named = (name, text) => [html("b", {}, `${name}. `), text];
  const written = Object.entries(box.rules).map(([rule, { title, says }]) => [
    named(title, says), Object.hasOwn(known.memories, rule) && known.memories[rule].map((line) => html("p", { class: "memory" }, line)),
  ]);
  fill(
    panel,
    list("Cards that you know of", known.hands.map(({ seat, cards }) => `${box.seats[seat - 1].name} holds ${cards.map((card) => cardName(box, card)).join(", ")}.`)),
    html("h3", {}, "To win"), html("p", {}, `${capital(box.goal)}.`),
    list("House rules", [...written, ...box.changes]) || [html("h3", {}, "House rules"), html("p", {}, "None: this is the printed game.")],
    withPiles && list("For hire", Object.entries(box.piles).map(([name, pile]) => named(capital(name), pile.text))),
  );
}

export function drawLog(box, events) {
  const lines = events.map((event, index) => [
    event.round !== events[index - 1]?.round && html("li", { class: "heading" }, `Round ${event.round}`),
    html(
      "li", { class: event.kind, title: event.rule && box.rules[event.rule].says },
      event.seat && emblem(box.seats[event.seat - 1].colour),
      html("span", {}, event.text),
    ),
  ]);
  const log = fill(byId("log"), lines);
  log.scrollTop = log.scrollHeight;
}
