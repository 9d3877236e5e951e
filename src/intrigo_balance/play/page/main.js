// The page's one state, and what changes it: clicks, keys, the server's answers and the clock.

import { hintList, tutorWarning } from "./advice.js";
import { button, byId, fill, html, openDialog } from "./dom.js";
import { openHands } from "./own_table.js";
import { drawLog, drawPanels, drawRules } from "./panels.js";
import { Picker, row } from "./picker.js";
import { cardName, coin, emblem, looseCard, looseSeal } from "./pieces.js";
import { openReview, recordNote } from "./review.js";
import { drawRing } from "./ring.js";
import { ask, OFFLINE, offlineMessage, Refusal } from "./server.js";
import { openMenu } from "./setup.js";

let game = null; // the server's last view
let picker = new Picker(null);
let frame = 0; // of game.frames. Once past the last, the game is shown as it stands.
let timer = null;
let advice = null; // hints or the tutor's warning, shown in place of the hand
let isWaiting = false;

const isShowing = () => frame < game.frames.length;
const pace = () => Number(byId("pace").value);

function show(view) {
  game = view;
  [picker, advice, frame] = [new Picker(view.clicks), null, pace() ? 0 : view.frames.length];
  document.title = `Intrigo: ${view.box.name}`;
  fill(byId("variant"), view.box.name);
  drawRules(view.box, byId("rules"));
  byId("download").download = view.recordName;
  tell(...view.notices);
  goTo(frame);
}

/** The end of the scoring waits for the user. The last frame is the game as it stands, and needs no time. */
function goTo(number) {
  clearTimeout(timer);
  frame = number === game.frames.length - 1 && game.log.at(-1)?.kind !== "scored" ? game.frames.length : number;
  if (isShowing() && eventsSoFar().at(-1).kind !== "scored") timer = setTimeout(() => goTo(frame + 1), pace());
  draw();
}

function eventsSoFar() {
  return isShowing() ? game.log.slice(0, game.log.length - game.frames.length + frame + 1) : game.log;
}

function draw() {
  const table = isShowing() ? game.frames[frame] : game.table;
  const events = eventsSoFar();
  const active = isShowing() ? new Picker(null) : picker;
  const focused = document.activeElement;
  fill(byId("ring"), drawRing(game.box, table, active.path.length ? [] : (advice?.marks ?? active.tree.marks ?? events.at(-1)?.marks), active.ghost));
  drawPanels(game.box, table);
  drawLog(game.box, events);
  fill(byId("phase"), `Round ${table.round} · ${table.phase}`);
  if (isShowing()) drawEvent(table, events.at(-1));
  else if (game.over) drawEnding(events.at(-1));
  else drawChoice(table, events.at(-1));
  active.light(document);
  byId("skip").hidden = !isShowing();
  byId("undo").disabled = !game.canUndo;
  byId("hint").disabled = !game.canHint || isShowing();
  byId("tutor-switch").hidden = !game.you;
  document.body.dataset.state = isShowing() ? "showing" : game.over ? "over" : "choosing";
  if (!byId("dialog").open && (!focused.isConnected || !focused.matches("select"))) {
    (document.querySelector("#court .first, #skip:not([hidden])") ?? firstLit())?.focus({ preventScroll: true });
  }
}

const markOf = (seat) => seat && [emblem(game.box.seats[seat - 1].colour), " "];

function hand(table, isAside) {
  if (!table.hand.length) return null;
  const cards = row(game.box, table.hand.map((card) => `hand:${card}`));
  return html("div", { class: isAside ? "hand aside" : "hand" }, cards, html("small", {}, game.you ? "Your hand" : "Cards that this player may hold"));
}

function drawEvent(table, event) {
  const isHeld = event.kind === "scored";
  fill(byId("prompt"), markOf(event.seat), event.text);
  fill(byId("skip"), isHeld ? "Go on" : "Skip").classList.toggle("main", isHeld);
  fill(byId("tray"), event.kind === "room" ? duel(table, event) : isHeld ? gains(table) : hand(table, false));
}

/** The table as it stood before the scoring that is being shown. */
const fullBoard = () => game.frames.findLast((_, number) => number < frame && game.log.at(number - game.frames.length).kind === "move");

/** The seals that each player has won in the scoring that has just ended. */
function gains(table) {
  const { players } = fullBoard();
  const line = (player, index) => {
    const seals = player.points.flatMap((held, area) => Array.from({ length: held - players[index].points[area] }, () => looseSeal(game.box.areas[area])));
    const ducats = player.purse - players[index].purse;
    const won = seals.length || ducats ? [seals, ducats > 0 && coin(ducats)] : "nothing";
    return [html("dt", {}, markOf(index + 1), game.box.seats[index].name), html("dd", {}, won)];
  };
  return html("dl", { class: "gains" }, table.players.map(line));
}

/** The two cards beside the room that is being scored, and between them what lay there: the ring shows it taken. */
function duel(table, event) {
  const room = Number(event.marks[0].split(":")[1]);
  const [left, right] = [room - 2, room - 1].map((slot) => looseCard(game.box, null, table.slots.at(slot)));
  const { seal, ducats } = fullBoard().rooms[room - 1];
  return html("div", { class: "duel" }, left, seal && looseSeal(seal), ducats > 0 && coin(ducats), right);
}

/** Skipping stops at the end of a scoring, so that nobody misses how the round came out. */
function skip() {
  const scored = game.log.slice(-game.frames.length).findIndex((event, number) => number > frame && event.kind === "scored");
  goTo(eventsSoFar().at(-1).kind === "scored" ? frame + 1 : scored < 0 ? game.frames.length : scored);
}

function drawEnding(event) {
  fill(byId("prompt"), markOf(game.table.winner), event.text);
  fill(
    byId("tray"),
    html("div", { class: "buttons" }, button("Review the game", review, { class: "first main" }), handsButton(), button("New game", newGame)),
    recordNote(game),
  );
}

function drawChoice(table, last) {
  const { pieces, buttons } = picker.offers(game.box, table.pack);
  const back = picker.path.length > 0 && button("Back", stepBack);
  const asides = !game.you && !back && [handsButton(), game.log.some((event) => event.kind === "move") && button("Review so far", review)];
  fill(byId("prompt"), advice?.title ?? [!game.you && table.turn && [markOf(table.turn), `${game.box.seats[table.turn - 1].name}: `], picker.node.prompt]);
  const lastMove = game.you && !picker.path.length && last?.seat && last.seat !== game.you && [markOf(last.seat), last.text];
  const hidesHand = pieces && picker.path.length > 0;
  const held = hidesHand && game.you && table.hand.length > 0 && ` You hold ${table.hand.map((card) => cardName(game.box, card)).join(", ")}.`;
  const note = picker.pile ? [game.box.piles[picker.pile].text, held] : lastMove;
  fill(
    byId("tray"),
    advice?.body ?? [
      pieces,
      !hidesHand && hand(table, Boolean(pieces) || table.phase !== "Placing"),
      html("div", { class: "buttons" }, buttons, back, asides),
      note && html("p", { class: "note" }, note),
      table.phase === "Refill" && recordNote(game),
    ],
  );
}

function handsButton() {
  const send = (hands) => ask("hands", { revision: game.revision, hands }).then(show, (refusal) => refusal.message);
  return game.unplayed && button("Enter hands", () => openHands(game, send));
}

function stepBack() {
  if (!advice) picker.path.pop();
  advice = null;
  draw();
}

function tell(...messages) {
  const dismiss = (event) => event.target.parentElement.remove();
  fill(byId("messages"), messages.map((text) => html("p", {}, text, button("×", dismiss, { "aria-label": "Dismiss" }))));
}

/** One request at a time. A slow one says so, and a failed one says why. */
async function request(path, body, then = show) {
  if (isWaiting) return;
  isWaiting = true;
  document.body.dataset.state = "waiting";
  const slow = setTimeout(() => fill(byId("prompt"), "Thinking… The first time under new rules, this can take a minute or two."), 1500);
  try {
    const answer = await ask(path, body).finally(() => clearTimeout(slow));
    then(answer);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.status === 409) await ask("game").then(show, () => {});
    else if (game) draw();
    tell(refusal.message);
  } finally {
    isWaiting = false;
  }
}

function play(move, tutor = byId("tutor").checked) {
  request("move", { revision: game.revision, move, tutor }, (answer) => {
    if (!answer.warning) return show(answer);
    picker.path = [];
    advise(tutorWarning(answer.warning, { insist: () => play(move, false), retreat: stepBack, hint }));
  });
}

function advise(given) {
  advice = given;
  draw();
}

function hint() {
  if (byId("hint").disabled) return;
  picker.path = [];
  request("hint", { revision: game.revision }, (answer) => advise(hintList(answer.hints, (move) => play(move, false), stepBack)));
}

const undo = () => game.canUndo && request("undo", { revision: game.revision });
const review = () => request("review", undefined, (answer) => (draw(), openReview(game, answer)));
const newGame = () => request("menu", undefined, (menu) => (draw(), openMenu(game, menu, show)));

/** In reading order: the middle of the table, the ring, the piles. */
const lit = () => ["#court", "#ring", "#piles"].flatMap((part) => [...document.querySelectorAll(`${part} .lit`)]);

/** Never a boost or an unused power while the ring offers something: one Enter too many would spend ducats on it. */
const firstLit = () => lit().find((element) => !picker.path.length || !element.matches(".buttons *")) ?? lit()[0];

function choose(element) {
  if (!element || isWaiting || isShowing() || !element.matches("main .lit, main .open")) return;
  const move = picker.click(element.dataset.click);
  if (move) play(move);
  else advise(null);
}

function moveFocus(steps) {
  const stops = [...new Set([...lit(), ...document.querySelectorAll("#tray button:not([data-click])")])];
  stops.at((stops.indexOf(document.activeElement) + steps) % stops.length)?.focus();
}

const KEYS = {
  h: hint, u: undo, Escape: stepBack,
  ArrowRight: () => moveFocus(1), ArrowDown: () => moveFocus(1), ArrowLeft: () => moveFocus(-1), ArrowUp: () => moveFocus(-1),
};

// The second half of a double click would keep a card from the next pack, or let go of the card just picked.
// At a real table, one seal may well be clicked twice running.
document.addEventListener("click", (event) => (event.detail < 2 || game?.table.phase === "Refill") && choose(event.target.closest("[data-click]")));
document.addEventListener("keydown", (event) => {
  if (!game || byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (event.repeat && event.key === "Enter") return event.preventDefault(); // it would go on to make moves
  if (event.key.startsWith("Arrow") && event.target.matches("#log, #rules")) return;
  const isPress = ["Enter", " "].includes(event.key) && event.target instanceof SVGElement;
  const action = isPress ? () => choose(event.target) : KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (action) {
    event.preventDefault();
    action();
  }
});
byId("skip").addEventListener("click", skip);
byId("hint").addEventListener("click", hint);
byId("undo").addEventListener("click", undo);
byId("new").addEventListener("click", newGame);
byId("help").addEventListener("click", () => {
  openDialog("", byId("how-to-play").content.cloneNode(true));
  fill(byId("legend"), game.box.areas.map((area) => html("span", {}, looseSeal(area), area)));
  drawRules(game.box, byId("all-rules"));
});
byId("dialog").addEventListener("close", () => !isWaiting && draw());

for (const [id, property] of [["pace", "value"], ["tutor", "checked"]]) {
  byId(id)[property] = JSON.parse(localStorage.getItem(id)) ?? byId(id)[property];
  byId(id).addEventListener("change", () => localStorage.setItem(id, JSON.stringify(byId(id)[property])));
}

/** Keeps up with another tab, and with a server that was started again. */
async function keepUp() {
  setTimeout(keepUp, 1000);
  if (isWaiting || document.hidden) return;
  const [known, wasOffline] = [game?.revision, byId("messages").textContent.includes(OFFLINE)];
  const now = await ask("revision").catch(() => null);
  if (!now && !wasOffline) tell(offlineMessage());
  if (now && (wasOffline || now.revision !== known) && game?.revision === known) await request("game");
}

await request("game");
if (game?.opensWithMenu) newGame();
setTimeout(keepUp, 1000);
