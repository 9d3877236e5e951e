// The review: how the chances went, how well each player moved, and the dearest moves on the board.

import { drawChart } from "./chart.js";
import { button, counted, fill, html, openDialog, percent } from "./dom.js";
import { cardName, emblem, looseCard } from "./pieces.js";
import { pointsOf } from "./panels.js";
import { drawRing } from "./ring.js";

const points = (share) => (share === null ? "–" : (100 * share).toFixed(1));
const signed = (share) => (share === null ? "–" : new Intl.NumberFormat("en", { signDisplay: "exceptZero" }).format(Math.round(100 * share)));

export function recordNote(game) {
  return game.recordPath && html("p", { class: "note record" }, "The record is saved as ", html("code", {}, game.recordPath));
}

function figures(box, review) {
  const heads = ["Player", "Loss a move", "Casual", "Expert", "Mistakes", "Luck"];
  const rows = review.players.map(({ losses, mistakes, moves, luck }, index) =>
    html(
      "tr", {}, html("th", { scope: "row" }, emblem(box.seats[index].colour), " ", box.seats[index].name),
      [html("b", {}, points(losses.own)), points(losses.casual), points(losses.expert), `${mistakes} of ${moves}`, signed(luck)].map((figure) => html("td", {}, figure)),
    ),
  );
  const key = [
    "In percentage points of the chance of winning. Casual and Expert are what those bots would have lost in the same positions;",
    "the expert is also the judge, which flatters it. Luck is what the seals and cards did to a player's chance.",
    review.luckIncludesDraft && "Here it includes how well each drafted.",
    review.hasUnknownHands && "A move is held only against moves that its player surely had.",
  ];
  return [
    html("table", { class: "figures" }, html("tr", {}, heads.map((head) => html("th", { scope: "col" }, head))), rows),
    html("p", {}, html("small", {}, key.filter(Boolean).join(" "))),
  ];
}

function board(box, title, after) {
  const caption = html("figcaption", {}, html("small", {}, title), html("span", {}, after.text), html("b", {}, `${percent(after.chance)} to win`));
  return html("figure", {}, drawRing(box, after.table, after.marks), caption);
}

/** Why a move was dear seldom shows on the board alone. */
function standings(box, index, { hand, before }) {
  const seats = before.map((player, seat) =>
    html("p", { class: "points", title: box.seats[seat].name }, emblem(box.seats[seat].colour), pointsOf(box, player)),
  );
  const cards = hand.map((card) => html("span", { role: "img", "aria-label": cardName(box, card) }, looseCard(box, card)));
  return [html("p", {}, `Held ${counted(before[index].purse, "ducat")}${hand.length ? " and" : ""}`, cards), seats];
}

export function openReview(game, review) {
  const [{ box }, chart, moves, boards] = [game, html("div"), html("div", { class: "tabs" }), html("div", { class: "boards" })];
  const [context, why, others] = [html("div", { class: "context" }), html("p"), html("div")];
  const deals = review.deals.length > 0 && [html("h3", {}, "The deals, and the percentage points that each side gained"), review.deals.map((text) => html("p", {}, text))];

  function showMistake(index, mistake) {
    fill(chart, drawChart(box, review.moments, index, mistake?.time));
    fill(context, mistake && standings(box, index, mistake));
    fill(why, mistake?.reason);
    fill(boards, mistake && [board(box, "Played", mistake.played), board(box, "Better", mistake.better)]);
    review.players[index].worst.forEach((each, place) => moves.children[place].setAttribute("aria-pressed", each === mistake));
  }

  function showPlayer(index) {
    const { worst } = review.players[index];
    const cost = (mistake) => (mistake.throwsWin ? "threw away a win" : `from ${percent(mistake.better.chance)} to ${percent(mistake.played.chance)}`);
    const choices = worst.map((each) => button([`Round ${each.round}, move ${each.move}: `, html("b", {}, cost(each))], () => showMistake(index, each), { class: "option" }));
    fill(moves, worst.length ? choices : html("p", {}, "No move on the board was a clear mistake."));
    fill(others, review.players[index].others.map((text) => html("p", {}, `Also ${text}`)));
    players.forEach((tab, place) => tab.setAttribute("aria-pressed", place === index));
    showMistake(index, worst[0]);
  }

  const players = box.seats.map(({ name, colour }, index) => button([emblem(colour), name], () => showPlayer(index), { class: "option" }));
  showPlayer(game.you ? game.you - 1 : Math.max(0, review.players.findIndex((player) => player.worst.length)));
  openDialog(
    "review",
    html("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, game.over ? game.log.at(-1).text : "The game so far"),
    html(
      "div", { class: "summary" },
      html("section", {}, html("h3", {}, "Each player's chance of winning"), chart),
      html("section", {}, html("h3", {}, "How each played"), figures(box, review)),
    ),
    html("div", { class: "tabs" }, html("h3", {}, "The dearest moves of"), players),
    moves, context, why, boards, others, deals, recordNote(game),
  );
}
