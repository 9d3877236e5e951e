// The form for who held which card at a real table.

import { html, openDialog, select } from "./dom.js";
import { cardName, looseCard } from "./pieces.js";
import { sendingForm } from "./server.js";

export function openHands({ box, unplayed }, send, show) {
  const seats = [["", "Unknown"], ...box.seats.map((seat, index) => [index + 1, seat.name])];
  const chooser = (name, role) => ({ card, seat }) =>
    html("label", {}, looseCard(box, card), select(name, `${role} of ${cardName(box, card)}`, seats, seat ?? ""));
  const read = (form) => ({
    hands: box.seats.map((_, index) => unplayed.cards.filter((_, place) => Number(form.getAll("holder")[place]) === index + 1).map(({ card }) => card)),
    givers: form.getAll("giver").map((seat) => Number(seat) || null),
  });
  const fields = [
    html("p", {}, "Who holds them, or was left with them? Any may stay unknown. The more is known, the sharper the hints and the review."),
    html("div", { class: "holders" }, unplayed.cards.map(chooser("holder", "Holder"))),
    unplayed.calls.length > 0 && [html("h3", {}, "Who gave up the called cards?"), html("div", { class: "holders" }, unplayed.calls.map(chooser("giver", "Giver")))],
  ];
  openDialog("", html("h2", { id: "dialog-title" }, `Unplayed cards of round ${unplayed.round}`), sendingForm(fields, "Save", (form) => send(read(form)), show));
}
