// The palace: a ring of rooms, clockwise from the top, with a slot on each wall between two rooms. A phone
// gets the plan of `tiles` in place of the oval.

import { at, counted, isPhone, svg } from "./dom.js";
import { shape } from "./icons.js";
import { badge, cardFace, cardHalo, cardName, cardShadow, ducats, freeSlot, seal } from "./pieces.js";
import { framePlan } from "./tiles.js";

const [WIDTH, HEIGHT, HALF_BAND, SAMPLES] = [1000, 780, 60, 1440];

/**
 * The middle of the band is a superellipse, |x/a|^3 + |y/b|^3 = 1. Rooms get equal lengths of it, with height counting
 * less than width, since the cards stand upright.
 */
const TRACK = (() => {
  const points = Array.from({ length: SAMPLES + 1 }, (_, step) => {
    const [sin, cos] = [Math.sin((2 * Math.PI * step) / SAMPLES), Math.cos((2 * Math.PI * step) / SAMPLES)];
    const radius = (Math.abs(sin / 410) ** 3 + Math.abs(cos / 296) ** 3) ** (-1 / 3);
    return { x: radius * sin, y: -radius * cos, along: 0 };
  });
  points.forEach((point, step) => {
    if (step) point.along = points[step - 1].along + Math.hypot(point.x - points[step - 1].x, 0.82 * (point.y - points[step - 1].y));
  });
  return points;
})();
const LENGTH = TRACK[SAMPLES].along;

/** The point at a share of the way round, moved `out` from the middle of the band, and the heading there. */
function place(share, out = 0) {
  const along = (((share % 1) + 1) % 1) * LENGTH;
  const step = Math.max(1, TRACK.findIndex((point) => point.along >= along));
  const [from, to] = [TRACK[step - 1], TRACK[step]];
  const [dx, dy, gone] = [to.x - from.x, to.y - from.y, (along - from.along) / (to.along - from.along)];
  const across = out / Math.hypot(dx, dy);
  return [from.x + gone * dx + across * dy, from.y + gone * dy - across * dx, (Math.atan2(dy, dx) * 180) / Math.PI];
}

function floorOf(room, count) {
  const edge = (out) => Array.from({ length: 25 }, (_, step) => place((room - 0.5 + step / 24) / count, out));
  const corners = [...edge(HALF_BAND), ...edge(-HALF_BAND).reverse()];
  return corners.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/** In a crowded ring the pieces shrink, and the cards move inward to make way for the prizes. */
function fitFor(count) {
  const crowding = Math.min(1, Math.max(0, (count - 16) / 8));
  return { scale: Math.min(1, 0.67 + (0.33 * (32 - count)) / 16), cardsOut: -28 * crowding, prizesOut: 12 + 22 * crowding };
}

function describeRoom(box, room, number) {
  const held = [room.seal && `the ${room.seal} seal`, room.ducats > 0 && counted(room.ducats, "ducat")].filter(Boolean);
  const leaders = room.leaders.map((seat) => box.seats[seat - 1].name).join(" and ");
  return `Room ${number}: ${held.join(" and ") || "empty"}${room.face_down ? ", face down" : ""}${leaders && `. Leading: ${leaders}`}`;
}

function drawRoom(box, table, index, fit) {
  const [room, count] = [table.rooms[index], table.rooms.length];
  const [x, y] = place(index / count, fit.prizesOut);
  const [size, both] = [fit.scale, room.seal && room.ducats > 0];
  const [numberX, numberY] = place(index / count, HALF_BAND + 14);
  const isSigned = index + 1 === table.door || index + 1 === table.scoringStart;
  const leader = (seat, order) => {
    const aside = count > 16 ? 0.3 - 0.6 * order : 0.2 * (order - (room.leaders.length - 1) / 2);
    const [badgeX, badgeY] = place((index + aside) / count, count > 16 ? 46 : -42);
    return badge(box.seats[seat - 1].colour, badgeX, badgeY, 12 * size);
  };
  const floor = floorOf(index, count);
  return [
    svg("polygon", { points: floor, class: "floor" }),
    !isSigned && svg("text", { x: numberX, y: numberY, class: "number" }, index + 1),
    svg(
      "g", { class: "prize" },
      !room.seal && !room.ducats && svg("circle", { cx: x, cy: y, r: (room.mark === "seal" ? 24 : 16) * size, class: "vacant" }),
      room.seal && seal(room.seal, x, y, 28 * size),
      room.ducats > 0 && (both ? ducats(room.ducats, x + 20 * size, y + 19 * size, 15 * size) : ducats(room.ducats, x, y, 21 * size)),
    ),
    room.face_down && [svg("polygon", { points: floor, class: "hatched" }), shape(room.claimed_by ? "claim_room" : "hide_room", x, y - 22 * size, 40 * size, "shut")],
    room.leaders.map(leader),
    svg("circle", { cx: x, cy: y, r: 38 * size, class: "halo" }),
  ];
}

function describeSlot(box, laid, number) {
  if (!laid) return `Slot ${number}: free`;
  const notes = [laid.face_down ? "face down" : laid.card !== "?" && `strength ${laid.strength ?? "as printed"}`, laid.protected && "protected"];
  return `Slot ${number}: ${[cardName(box, laid.card), ...notes].filter(Boolean).join(", ")}`;
}

function drawSlot(box, laid, index, count, fit) {
  const [x, y] = place((index + 0.5) / count, fit.cardsOut);
  return svg(
    "g", { transform: at(x, y, fit.scale) },
    cardHalo(),
    laid ? [cardShadow(), cardFace(box, laid)] : freeSlot(index + 1),
    laid && svg("g", { class: "tab", transform: at(-26, -37) }, svg("circle", { r: 10 }), svg("text", {}, index + 1)),
  );
}

function drawSign(table, room, text, picture) {
  const [x, y, heading] = place((room - 1) / table.rooms.length, HALF_BAND + 14);
  const isUpsideDown = Math.abs(heading) > 90;
  const way = isUpsideDown ? -1 : 1;
  return svg(
    "g", { class: "sign", transform: `${at(x, y)} rotate(${heading + 180 * isUpsideDown})` },
    svg("rect", { x: -56, y: -13, width: 112, height: 26, rx: 13 }),
    shape(picture, -40 * way, 0, 16),
    svg("text", {}, `${text} ${room}`),
    svg("g", { transform: `scale(${way} 1)` }, shape("arrow", 41, 0, 16)),
  );
}

function ovalPlan(count) {
  const fit = fitFor(count);
  return {
    viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
    className: "ring",
    room: (box, table, index) => drawRoom(box, table, index, fit),
    slot: (box, laid, index) => drawSlot(box, laid, index, count, fit),
    signs: (table) => [drawSign(table, table.door, "Door", "door"), table.scoringStart !== table.door && drawSign(table, table.scoringStart, "Start", "move_door")],
  };
}

/** `marks` are pointed at, and `ghost` is a card that is about to be laid: `{key, card}`. */
export function drawRing(box, table, marks = [], ghost = null) {
  const plan = isPhone() ? framePlan(table.rooms.length, Math.min(document.documentElement.clientWidth - 12, 520)) : ovalPlan(table.rooms.length);
  const place = (key, className, title, drawing) =>
    svg("g", { class: `${className}${marks.includes(key) ? " marked" : ""}`, "data-click": key }, svg("title", {}, title), drawing);
  const rooms = table.rooms.map((room, index) =>
    place(`room:${index + 1}`, `room ${room.mark}-mark${room.face_down ? " down" : ""}`, describeRoom(box, room, index + 1), plan.room(box, table, index)),
  );
  const slots = table.slots.map((lying, index) => {
    const laid = ghost?.key === `slot:${index + 1}` ? { card: ghost.card } : lying;
    return place(`slot:${index + 1}`, "slot", describeSlot(box, laid, index + 1), plan.slot(box, laid, index));
  });
  const stripe = svg("rect", { width: 5, height: 10, class: "stripe" });
  return svg(
    "svg", { viewBox: plan.viewBox, class: plan.className, role: "group" },
    svg("pattern", { id: "hatching", width: 10, height: 10, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" }, stripe),
    rooms, plan.signs(table), slots,
  );
}
