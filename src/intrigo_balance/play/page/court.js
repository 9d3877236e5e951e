// The middle of the table: what has just happened, or what is to be chosen.

import { button, byId, fill, html } from "./dom.js";
import { row } from "./picker.js";
import { cardName, coin, emblem, looseCard, loosePiece, looseSeal } from "./pieces.js";
import { recordNote } from "./review.js";

const markOf = (box, seat) => seat && [emblem(box.seats[seat - 1].colour), " "];
const note = (...text) => html("p", { class: "note" }, text);
const saying = (box, rule) => rule && note(html("b", {}, `${box.rules[rule].title}. `), box.rules[rule].says);

function hand({ box, you }, table, isAside) {
  if (!table.hand.length) return null;
  const cards = row(box, table.hand.map((card) => `hand:${card}`));
  return html("div", { class: isAside ? "hand aside" : "hand" }, cards, html("small", {}, you ? "Your hand" : "Cards that this player may hold"));
}

/** What each player has won in the scoring that has just ended. */
function gains(box, event) {
  const line = ({ seals, ducats }, index) => [
    html("dt", {}, markOf(box, index + 1), box.seats[index].name),
    html("dd", {}, seals.length || ducats ? [seals.map(looseSeal), ducats !== 0 && coin(ducats)] : "nothing"),
  ];
  return html("dl", { class: "gains" }, event.gains.map(line));
}

/** The two cards beside the room that is being scored, and between them what lay there: the ring shows it taken. */
function duel(box, table, event) {
  const room = Number(event.marks[0].split(":")[1]);
  const [left, right] = [room - 2, room - 1].map((slot) => looseCard(box, null, table.slots.at(slot)));
  return html("div", { class: "duel" }, left, event.pieces.map(loosePiece), right);
}

export function drawEvent(game, table, event) {
  const { box } = game;
  const pictures = {
    room: () => duel(box, table, event),
    scored: () => gains(box, event),
    rule: () => [html("div", { class: "duel" }, event.pieces.map(loosePiece)), note(box.rules[event.rule].says)],
  };
  fill(byId("prompt"), markOf(box, event.seat), event.text);
  fill(byId("tray"), pictures[event.kind]?.() ?? hand(game, table, false));
  fill(byId("skip"), event.kind === "scored" ? "Go on" : "Skip").classList.toggle("main", event.kind === "scored");
}

export function drawEnding(game, buttons) {
  fill(byId("prompt"), markOf(game.box, game.table.winner), game.log.at(-1).text);
  fill(byId("tray"), html("div", { class: "buttons" }, buttons), recordNote(game));
}

/** `advice` is hints or the tutor's warning, shown in place of the hand. `asides` are buttons that make no move. */
export function drawChoice(game, picker, advice, asides, stepBack) {
  const { box, table, you } = game;
  const [{ pieces, buttons }, isBegun, last] = [picker.offers(box, table.pack), picker.path.length > 0, game.log.at(-1)];
  const mover = !you && table.turn && [markOf(box, table.turn), `${box.seats[table.turn - 1].name}: `];
  const { intention } = picker.tree;
  const hidesHand = (pieces && isBegun) || intention;
  const held = hidesHand && you && table.hand.length > 0 && ` You hold ${table.hand.map((card) => cardName(box, card)).join(", ")}.`;
  const news = !isBegun && !intention && (last?.kind === "rule" || (you && last?.seat && last.seat !== you)) && note(markOf(box, last.seat), last.text);
  fill(byId("prompt"), advice?.title ?? [mover, picker.node.prompt]);
  fill(
    byId("tray"),
    advice?.body ?? [
      intention && note(intention, isBegun && " What shall be done instead?"),
      intention && pieces ? html("div", { class: "aside" }, pieces) : pieces,
      !hidesHand && hand(game, table, Boolean(pieces) || table.phase !== "Placing" || picker.tree.rule),
      html("div", { class: "buttons" }, buttons, isBegun ? button("Back", stepBack) : asides),
      picker.pile ? note(box.piles[picker.pile].text, held) : (saying(box, picker.tree.rule) ?? (held ? note(held) : news)),
      game.known.secrets.map((text) => html("p", { class: "secret" }, text)),
    ],
  );
}
