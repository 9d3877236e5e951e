// Cards, seals, ducats and emblems. Each is drawn around the origin; a card is 60 by 82.

import { at, capital, html, svg } from "./dom.js";
import { icon, shape } from "./icons.js";

const outline = (className, inset = 0) =>
  svg("rect", { x: inset - 30, y: inset - 41, width: 60 - 2 * inset, height: 82 - 2 * inset, rx: 7 - inset, class: className });
const label = (text, y, className, x = 0) => svg("text", { x, y, class: className }, text);

/** A long name is squeezed to the card's width. */
function caption(text, y) {
  const squeezed = text.length > 7 ? { textLength: 52, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { y, class: "caption", ...squeezed }, text);
}

export function cardName(box, card) {
  return Object.hasOwn(box.deck, card) ? `${box.deck[card].colour} ${box.deck[card].value}` : card;
}

/** `laid` is a card as it lies in a slot, or just `{card}`. */
export function cardFace(box, laid) {
  const face = Object.hasOwn(box.deck, laid.card) ? familyCard(box, laid) : influenceCard(box, laid);
  if (laid.protected) face.append(shape("none", 25, -36, 20, "shield"));
  return face;
}

function familyCard(box, laid) {
  const { colour, value } = box.deck[laid.card];
  if (laid.face_down) {
    const cross = svg("path", { d: "M-14-22l28 28m0-28l-28 28", class: "cross" });
    return svg("g", { class: "card down" }, outline("face"), outline("trim", 4), cross, caption(cardName(box, laid.card), 28));
  }
  const strength = laid.strength ?? value;
  const change = strength === value ? "" : `${value}${strength > value ? "+" : "−"}${Math.abs(strength - value)}`;
  return svg(
    "g", { class: `card ${colour}` },
    outline("face"), outline("trim", 4), label(strength, -16, "value"), shape(colour, 0, 12, 19),
    caption(change || colour, 30),
  );
}

function influenceCard(box, laid) {
  const owner = laid.strength > 0 && box.seats[laid.owner - 1].colour;
  return svg(
    "g", { class: `card ${owner || "hired"}` },
    outline("face"), outline("trim", 4),
    owner
      ? [label(laid.strength, -16, "value"), shape(owner, -11, 12, 16), shape(box.piles[laid.card].power, 11, 12, 18)]
      : shape(box.piles[laid.card].power, 0, -9, 36),
    caption(laid.card, 29),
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
  const wax = svg("polygon", { points: lobes.join(" "), class: "wax" });
  return svg("g", { class: `seal ${area}`, transform: at(x, y) }, wax, shape(area, 0, 0, radius * 1.15));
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
export const emblem = (colour) => html("span", { class: `emblem ${colour}`, title: capital(colour) }, icon(colour));
export const coin = (number, className = "") => html("span", { class: `coin ${className}` }, number);
