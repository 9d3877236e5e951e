// Cards, seals, ducats and emblems. Each is drawn around the origin; a card is 60 by 82.

import { at, capital, html, svg } from "./dom.js";
import { icon, shape } from "./icons.js";

const AREAS = ["trade", "military", "church", "agriculture", "craft"]; // those with a picture
const outline = (className, inset = 0) =>
  svg("rect", { x: inset - 30, y: inset - 41, width: 60 - 2 * inset, height: 82 - 2 * inset, rx: 7 - inset, class: className });
const label = (text, y, className, x = 0) => svg("text", { x, y, class: className }, text);

/** A long name is squeezed to the card's width. */
function caption(text, y) {
  const squeezed = text.length > 7 ? { textLength: 52, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { y, class: "caption", ...squeezed }, text);
}

export function cardName(box, card) {
  return Object.hasOwn(box.deck, card) ? `${box.deck[card].colour} ${box.deck[card].value}` : card === "?" ? "an unseen card" : card;
}

/** What is printed on a card. `laid` is a card as it lies in a slot, or just `{card}`. */
function lookOf(box, laid) {
  const owner = box.seats[laid.owner - 1]?.colour;
  if (laid.face_down) return { colour: "down", pictures: ["cross"], text: laid.card === "?" ? "unseen" : cardName(box, laid.card) };
  if (laid.card === "?") return { colour: "back", pictures: ["unseen"], text: "unseen" };
  if (!Object.hasOwn(box.deck, laid.card)) {
    const { power } = box.piles[laid.card];
    if (owner && laid.strength > 0) return { colour: owner, value: laid.strength, pictures: [owner, power], text: laid.card };
    return { colour: "hired", pictures: [power], text: laid.card };
  }
  const printed = box.deck[laid.card];
  const [colour, value] = [laid.owner === undefined ? printed.colour : (owner ?? "yellow"), laid.strength ?? printed.value];
  const change = value !== printed.value && `${printed.value}${value > printed.value ? "+" : "−"}${Math.abs(value - printed.value)}`;
  const text = change || (colour !== printed.colour ? `was ${printed.colour}` : laid.unseen ? "unseen" : colour);
  return { colour, value, pictures: laid.unseen ? [colour, "unseen"] : [colour], text, isChanged: change || colour !== printed.colour };
}

export function cardFace(box, laid) {
  const { colour, value, pictures, text } = lookOf(box, laid);
  const beside = (picture, place) => shape(picture, 22 * place - 11 * (pictures.length - 1), 12, 18);
  return svg(
    "g", { class: `card ${colour}` },
    outline("face"), outline("trim", 4),
    value === undefined ? shape(pictures[0], 0, -9, 36) : [label(value, -16, "value"), pictures.map(beside)],
    caption(text, 29), laid.protected && shape("none", 25, -36, 20, "shield"),
  );
}

/** The same in a square the size of a fingertip, with the number of its slot. */
export function cardTile(box, laid, number, face) {
  const { colour, value, pictures, isChanged } = lookOf(box, laid);
  return svg(
    "g", { class: `card ${colour}` },
    face, label(number, -12, "slot-number", 19),
    value === undefined ? shape(pictures[0], -4, 5, 25) : [label(value, 5, isChanged ? "value changed" : "value", -8), shape(pictures.at(-1), 11, 9, 14)],
    laid.protected && shape("none", -15, -14, 13, "shield"),
  );
}

export const freeSlot = (number) => svg("g", { class: "free" }, outline("face"), label(number, 0, "number"));
export const cardShadow = () => outline("shadow");
export const cardHalo = () => outline("halo", -5);

export function seal(area, x, y, radius) {
  const lobes = Array.from({ length: 36 }, (_, step) => {
    const [angle, reach] = [(step * Math.PI) / 18, radius * (step % 3 ? 1 : 0.9)];
    return `${(reach * Math.cos(angle)).toFixed(1)},${(reach * Math.sin(angle)).toFixed(1)}`;
  });
  const [points, transform] = [lobes.join(" "), at(x, y)];
  if (AREAS.includes(area)) return svg("g", { class: `seal ${area}`, transform }, svg("polygon", { points, class: "wax" }), shape(area, 0, 0, radius * 1.15));
  // A written rule's seal is pale, in a hue that follows from its name, and bears its first letters.
  const hue = [...area].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 360, 0);
  const letters = svg("text", { "font-size": Math.max(12, radius * 0.9) }, capital(area).slice(0, 2));
  return svg("g", { class: "seal new-seal", transform }, svg("polygon", { points, fill: `hsl(${hue} 75% 84%)` }), letters);
}

export function ducats(number, x, y, radius) {
  const below = Array.from({ length: Math.min(number, 3) - 1 }, (_, step) => svg("circle", { r: 20, cy: 8 - 4 * step - 4 * (number === 2) }));
  const face = [svg("circle", { r: 20 }), svg("circle", { r: 16, class: "rim" }), label(number, 0, number > 99 ? "many" : "")];
  return svg("g", { class: "ducats", transform: at(x, y, radius / 20) }, below, face);
}

export function badge(colour, x, y, radius) {
  return svg("g", { class: `badge ${colour}`, transform: at(x, y) }, svg("circle", { r: radius }), shape(colour, 0, 0, radius * 1.2));
}

// The same pieces, for use among HTML.
const inline = (className, viewBox, piece) => svg("svg", { class: className, viewBox, "aria-hidden": "true" }, piece);
export const looseCard = (box, card, laid = { card }) => inline("loose-card", "-31 -42 62 84", cardFace(box, laid));
export const looseSeal = (area) => inline("loose-seal", "-21 -21 42 42", seal(area, 0, 0, 20));
const PIPS = [[0, 0], [-1, -1], [1, 1], [1, -1], [-1, 1], [-1, 0], [1, 0]];

/** Up to 6 it has pips: the middle one if the number is odd, and the others in pairs. */
function die(number) {
  const pips = PIPS.slice(1 - (number % 2), number + 1 - (number % 2)).map(([x, y]) => svg("circle", { cx: 10 * x, cy: 10 * y, r: 3.6 }));
  const face = svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 7 });
  return inline("die", "-21 -21 42 42", [face, number > 6 ? label(number, 0, number > 99 ? "many" : "") : pips]);
}

/** What a rule has rolled, drawn or paid, or what lay on a room. */
export function loosePiece([kind, shown]) {
  const drawers = { die: () => die(Number(shown)), seal: () => looseSeal(shown), ducats: () => coin(shown) };
  return drawers[kind]?.() ?? html("span", { class: "drawn-card" }, shown);
}

export const emblem = (colour) => html("span", { class: `emblem ${colour}`, title: capital(colour) }, icon(colour));
export const coin = (number, className = "") => html("span", { class: `coin ${className}` }, number);
