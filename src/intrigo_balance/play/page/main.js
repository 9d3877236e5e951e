// The page's one state, and what changes it: clicks, keys, the server's answers and the clock.

import { dealOffer, hintList, tutorWarning } from "./advice.js";
import { drawChoice, drawEnding, drawEvent } from "./court.js";
import { button, byId, fill, html, keep, kept, openDialog } from "./dom.js";
import { openHands } from "./hands.js";
import { drawLog, drawPanels, drawRules } from "./panels.js";
import { Picker } from "./picker.js";
import { looseSeal } from "./pieces.js";
import { openReview } from "./review.js";
import { drawRing } from "./ring.js";
import { ask, Refusal } from "./server.js";
import { openCorrection, openMenu } from "./setup.js";

const REACTION_MS = 400; // a press that comes so soon after a change was meant for what was there before

let game = null; // the server's last view
let picker = new Picker(null);
let frame = 0; // of game.frames. Once past the last, the game is shown as it stands.
let timer = null;
let advice = null;
let isWaiting = false;
let deafUntil = 0;

const isShowing = () => frame < game.frames.length;
const isTooSoon = () => performance.now() < deafUntil;
const pace = () => Number(byId("pace").value);
const eventsSoFar = () => (isShowing() ? game.log.slice(0, game.log.length - game.frames.length + frame + 1) : game.log);
const isHeld = () => isShowing() && eventsSoFar().at(-1).kind === "scored";
const whyNoHint = () => (isShowing() ? "A hint can be had once the others have moved." : game.whyNoHint);
const whyNoUndo = () => !game.canUndo && "There is no choice to take back yet.";

function show(view) {
  [game, picker, advice] = [view, new Picker(view.clicks), null];
  document.title = `Intrigo: ${view.box.name}`;
  fill(byId("variant"), view.box.name);
  byId("download").download = view.recordName;
  tell(...view.notices);
  goTo(pace() ? 0 : view.frames.length);
}

/** The end of the scoring waits for the user. A last move is the game as it stands, and needs no time. */
function goTo(number, isSudden = false) {
  clearTimeout(timer);
  frame = number === game.frames.length - 1 && !["scored", "rule"].includes(game.log.at(-1).kind) ? number + 1 : number;
  if (isShowing() && !isHeld()) timer = setTimeout(() => goTo(frame + 1, true), pace() * (eventsSoFar().at(-1).rule ? 1.7 : 1));
  else if (isSudden) deafUntil = performance.now() + REACTION_MS;
  draw(isSudden);
}

/** Skipping stops at the end of a scoring, so that nobody misses how the round came out. */
function skip(event) {
  if (isTooSoon() || event.detail > 1) return;
  const scored = game.log.slice(-game.frames.length).findIndex(({ kind }, number) => number > frame && kind === "scored");
  goTo(isHeld() ? frame + 1 : scored < 0 ? game.frames.length : scored, true);
}

function draw(isSudden = false) {
  const [table, events] = [isShowing() ? game.frames[frame] : game.table, eventsSoFar()];
  const active = isShowing() ? new Picker(null) : picker;
  const marks = active.path.length ? [] : (advice?.marks ?? active.tree.marks ?? events.at(-1)?.marks);
  fill(byId("ring"), drawRing(game.box, table, marks, active.ghost));
  drawPanels(game.box, table);
  drawRules(game.box, byId("rules"), game.known);
  drawLog(game.box, events);
  fill(byId("phase"), `Round ${table.round} · ${table.phase}`);
  explain();
  if (isShowing()) drawEvent(game, table, events.at(-1));
  else if (game.over) drawEnding(game, [button("Review the game", review, { class: "first main" }), asides(), button("New game", openGames)]);
  else drawChoice(game, picker, advice, asides(), stepBack);
  active.light(document);
  for (const [id, why] of [["undo", whyNoUndo()], ["hint", whyNoHint()], ["download", game.whyNoRecord]]) {
    byId(id).ariaDisabled = Boolean(why);
    byId(id).title = why || "";
  }
  byId("skip").hidden = !isShowing();
  byId("tutor-switch").hidden = !game.you;
  byId("haggle-switch").hidden = !game.you || !game.box.hasDeals;
  document.body.dataset.state = isShowing() ? "showing" : game.over ? "over" : "choosing";
  if (!byId("dialog").open && !document.activeElement.matches("select")) focusFirst(isSudden);
}

/** Enter also skips, so a choice that comes up by itself waits for an arrow key. So does any pass. */
function focusFirst(isSudden) {
  const isOffer = picker.tree.intention && !picker.path.length;
  const choice = !isSudden && firstLit()?.dataset.click !== "button:Pass" && (isOffer ? document.querySelector("#court .buttons .lit") : firstLit());
  (document.querySelector("#court .first, #skip:not([hidden])") || choice || byId("prompt")).focus({ preventScroll: true });
}

/** At the user's own table. */
function asides() {
  const send = (hands) => ask("hands", { revision: game.revision, ...hands });
  return !game.you && [
    game.unplayed && button("Enter hands", () => openHands(game, send, show)),
    !game.over && game.log.some((event) => event.kind === "move") && button("Review so far", review),
    button(game.start.position ? "Correct the position" : "Correct the names", () => withMenu(openCorrection)),
  ];
}

function stepBack() {
  if (!advice) picker.path.pop();
  advice = null;
  draw();
}

/** Says why something cannot be done, until the next change. */
const explain = (...text) => fill(byId("why"), text);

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

function play(move, tutor = byId("tutor").checked, listens = true) {
  request("move", { revision: game.revision, move, tutor, listens, haggles: byId("haggle").checked }, (answer) => {
    if (!answer.warning && !answer.offer) return show(answer);
    picker.path = [];
    if (answer.offer) return advise(dealOffer(answer.offer, () => play(answer.offer.move, false, false), () => play(move, false, false)));
    advise(tutorWarning(answer.warning, { insist: () => play(move, false), retreat: stepBack, hint }));
  });
}

function advise(given) {
  advice = given;
  draw();
}

function hint() {
  if (whyNoHint()) return explain(whyNoHint());
  picker.path = [];
  request("hint", { revision: game.revision }, (answer) => advise(hintList(answer.hints, (move) => play(move, false), stepBack)));
}

const undo = () => (whyNoUndo() ? explain(whyNoUndo()) : request("undo", { revision: game.revision }));
const review = () => request("review", undefined, (answer) => (draw(), openReview(game, answer)));
const withMenu = (open) => request("menu", undefined, (menu) => (draw(), open(game, menu, show)));
const openGames = () => withMenu(openMenu);

/** In reading order: the middle of the table, the ring, the piles. */
const lit = () => ["#court", "#ring", "#piles"].flatMap((part) => [...document.querySelectorAll(`${part} .lit`)]);

/** Never a boost or an unused power while the ring offers something: one Enter too many would spend ducats on it. */
const firstLit = () => lit().find((element) => !picker.path.length || !element.matches(".buttons *")) ?? lit()[0];

function choose(element) {
  if (!element || isWaiting || isTooSoon()) return;
  const active = isShowing() ? new Picker(null) : picker;
  if (!element.matches(".lit, .open")) return explain(active.whyNot(game.box, element.dataset.click));
  const move = picker.click(element.dataset.click);
  if (move) play(move);
  else advise(null);
}

function moveFocus(steps) {
  const stops = [...new Set([...lit(), ...document.querySelectorAll("#tray button:not([data-click])")])];
  stops.at((Math.max(stops.indexOf(document.activeElement), steps < 0 ? 0 : -1) + steps) % stops.length)?.focus();
}

const KEYS = {
  h: hint, u: undo, Escape: stepBack,
  ArrowRight: () => moveFocus(1), ArrowDown: () => moveFocus(1), ArrowLeft: () => moveFocus(-1), ArrowUp: () => moveFocus(-1),
};

/** A Latin letter counts wherever the layout has put it. In any other script, the key's place counts. */
const nameOfKey = ({ key, code }) => (/^[a-z]$/i.test(key) ? key.toLowerCase() : /^Key/.test(code) && key.codePointAt(0) > 127 ? code.at(-1).toLowerCase() : key);

// The second half of a double click would keep a card from the next pack, or let go of the card just picked.
// At a real table, one seal may well be clicked twice running.
byId("table").addEventListener("click", (event) => {
  if (event.detail > 1 && !(game && !game.you && game.table.phase === "Refill")) return event.stopPropagation();
  choose(event.target.closest("[data-click]"));
}, { capture: true });
document.addEventListener("keydown", (event) => {
  if (!game || byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (event.repeat && event.key === "Enter") return event.preventDefault(); // it would go on to make moves
  if (event.key.startsWith("Arrow") && event.target.matches("#log, #rules")) return;
  const isPress = ["Enter", " "].includes(event.key) && event.target instanceof SVGElement;
  const action = isPress ? () => choose(event.target) : KEYS[nameOfKey(event)];
  if (action) {
    event.preventDefault();
    action();
  }
});
for (const [id, action] of Object.entries({ skip, hint, undo, games: openGames })) byId(id).addEventListener("click", (event) => game && action(event));
byId("why").addEventListener("click", () => explain());
byId("download").addEventListener("click", (event) => game?.whyNoRecord && (event.preventDefault(), tell(game.whyNoRecord)));
byId("help").addEventListener("click", () => {
  openDialog("", byId("how-to-play").content.cloneNode(true));
  fill(byId("legend"), game?.box.seals.map((seal) => html("span", {}, looseSeal(seal), seal)));
  if (game) drawRules(game.box, byId("all-rules"), game.known, true);
});
byId("dialog").addEventListener("close", () => game && !isWaiting && draw());

let width = innerWidth; // a phone's height changes as it scrolls
addEventListener("resize", () => {
  if (game && !isWaiting && width !== innerWidth) draw();
  width = innerWidth;
});

for (const [id, property] of [["pace", "value"], ["tutor", "checked"], ["haggle", "checked"]]) {
  byId(id)[property] = kept(id) ?? byId(id)[property];
  byId(id).addEventListener("change", () => keep(id, byId(id)[property]));
}

/** Keeps up with another tab, and with a server that was started again. */
async function keepUp(wasCutOff = false) {
  let isCutOff = wasCutOff;
  if (!isWaiting && !document.hidden) {
    const known = game?.revision;
    const now = await ask("revision").catch((refusal) => void (wasCutOff || tell(refusal.message)));
    isCutOff = !now;
    if (now && (wasCutOff || now.revision !== known) && game?.revision === known) await request("game");
  }
  setTimeout(keepUp, 1000, isCutOff);
}

await request("game");
if (game?.opensWithMenu) openGames();
setTimeout(keepUp, 1000);
