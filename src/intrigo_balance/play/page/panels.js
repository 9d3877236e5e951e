// What lies around the palace: the players, the rules, the piles, and the story so far.

import { byId, capital, counted, fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { coin, emblem, looseSeal } from "./pieces.js";

export function pointsOf(box, player) {
  return player.points.map((held, area) =>
    html(
      "span", { class: held ? "held" : "", role: "img", title: `${capital(box.areas[area])}: ${held}`, "aria-label": `${box.areas[area]} ${held}` },
      looseSeal(box.areas[area]), held || "–",
    ),
  );
}

function playerPanel(box, table, player, index) {
  const [seat, { name, colour }] = [index + 1, box.seats[index]];
  const standing = table.winner === seat ? "Winner" : player.short ? `${counted(player.short, "point")} from winning` : "At the goal";
  return html(
    "article", { class: `player panel${table.turn === seat || table.winner === seat ? " active" : ""}` },
    html(
      "h3", {}, emblem(colour), html("span", { class: "name", title: `Seat ${seat}, ${colour}: ${name}` }, name),
      table.turn === seat && html("span", { class: "tag" }, "to move"),
      html("span", { class: "purse", title: counted(player.purse, "ducat") }, coin(player.purse), html("span", { class: "unseen" }, " ducats")),
    ),
    html("p", { class: "points" }, pointsOf(box, player)),
    html(
      "p", { class: "standing", title: player.ways.join("\n") },
      html("span", { class: player.short <= 1 ? "close-to-winning" : "" }, standing),
      table.first === seat && html("span", {}, "first player"),
    ),
  );
}

function pileRow(name, pile, gone) {
  const left = pile.prices.slice(gone);
  const price = left.length ? `${counted(left[0], "ducat")}, ${left.length} left` : "sold out";
  return html(
    "button", { type: "button", class: `pile${left.length ? "" : " sold-out"}`, "data-click": `pile:${name}`, title: pile.text, "aria-label": `${name}, ${price}. ${pile.text}` },
    html("span", { class: "picture" }, icon(pile.power)),
    html("b", {}, capital(name)),
    html("span", { class: "prices" }, left.length ? left.map((each, place) => coin(each, place ? "later" : "")) : "sold out"),
    html("small", {}, pile.text),
  );
}

export function drawPanels(box, table) {
  fill(byId("players"), table.players.map((player, index) => playerPanel(box, table, player, index)));
  byId("players").classList.toggle("crowded", table.players.length > 4);
  const piles = Object.entries(box.piles).map(([name, pile]) => pileRow(name, pile, table.hired[name]));
  const bank = table.bank !== null && html("small", {}, `The bank holds ${table.bank}`);
  fill(byId("piles"), html("h3", {}, piles.length ? "For hire" : "No influence cards", bank), piles);
  byId("piles").classList.toggle("crowded", piles.length > 6);
}

export function drawRules(box, panel) {
  fill(
    panel,
    html("h3", {}, "To win"), html("p", {}, `${capital(box.goal)}.`),
    html("h3", {}, "House rules"),
    box.changes.length ? html("ul", {}, box.changes.map((change) => html("li", {}, change))) : html("p", {}, "None: this is the printed game."),
  );
}

export function drawLog(box, events) {
  const lines = events.map((event, index) => [
    event.round !== events[index - 1]?.round && html("li", { class: "heading" }, `Round ${event.round}`),
    html(
      "li", { class: event.kind },
      event.seat && emblem(box.seats[event.seat - 1].colour),
      html("span", {}, event.text),
    ),
  ]);
  const log = fill(byId("log"), lines);
  log.scrollTop = log.scrollHeight;
}
