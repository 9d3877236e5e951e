// The palace on a phone: rooms and slots take turns round a frame, clockwise from the top left. One unit is one pixel.

import { at, svg } from "./dom.js";
import { shape } from "./icons.js";
import { badge, cardTile, ducats, seal } from "./pieces.js";

const [BAND, FINGER, AROUND] = [48, 44, 222]; // AROUND is the height of the buttons, the players and the piles

/** The cuts along one side. The corners are square, and the cells between share the rest. */
const cuts = (length, cells) => [0, ...Array.from({ length: cells - 1 }, (_, step) => BAND + ((length - 2 * BAND) * step) / Math.max(1, cells - 2)), length];

/** A frame of a by d cells has 2a + 2d - 4 of them, and needs two for each room. */
export function framePlan(rooms, width) {
  const across = Math.min(2 + Math.floor((width - 2 * BAND) / FINGER), 1 + Math.floor(rooms / 2));
  const down = rooms + 2 - across;
  const height = Math.max(2 * BAND + (down - 2) * FINGER, 420, Math.min(document.documentElement.clientHeight - AROUND, 540));
  const [xs, ys] = [cuts(width, across), cuts(height, down)];
  const half = Array.from({ length: rooms }, (_, step) => [Math.min(step, across - 1), Math.max(0, step - across + 1)]);
  const cells = [...half, ...half.map(([column, row]) => [across - 1 - column, down - 1 - row])].map(([column, row]) => {
    const [w, h] = [xs[column + 1] - xs[column], ys[row + 1] - ys[row]];
    return { w, h, transform: at(xs[column] + w / 2, ys[row] + h / 2) };
  });
  const area = ({ w, h }, className, inset = 0) =>
    svg("rect", { x: inset - w / 2, y: inset - h / 2, width: w - 2 * inset, height: h - 2 * inset, rx: 2 * inset, class: className });

  function room(box, table, index) {
    const [held, cell] = [table.rooms[index], cells[2 * index]];
    const [left, top, both] = [-cell.w / 2, -cell.h / 2, held.seal && held.ducats > 0];
    const sign = (index + 1 === table.door && "door") || (index + 1 === table.scoringStart && "move_door");
    return svg(
      "g", { transform: cell.transform },
      area(cell, "floor"),
      svg(
        "g", { class: "prize" },
        held.seal && seal(held.seal, both ? -7 : 0, both ? 8 : 6, both ? 13 : 15),
        held.ducats > 0 && ducats(held.ducats, both ? 11 : 0, both ? 9 : 5, both ? 12 : 13),
      ),
      held.face_down && [area(cell, "hatched"), shape(held.claimed_by ? "claim_room" : "hide_room", 0, 2, 28, "shut")],
      sign && svg("g", { class: "sign" }, svg("rect", { x: left, y: top, width: index < 9 ? 26 : 33, height: 16, rx: 3 }), shape(sign, left + (index < 9 ? 18 : 25), top + 8, 11)),
      svg("text", { x: left + 3, y: top + 9, class: sign ? "number on-sign" : "number" }, index + 1),
      held.leaders.map((seat, order) => badge(box.seats[seat - 1].colour, -left - 9, top + 9 + 15 * order, 8)),
      area(cell, "halo", 2),
    );
  }

  function slot(box, laid, index) {
    const cell = cells[2 * index + 1];
    const free = svg("g", { class: "free" }, area(cell, "face", 3), svg("text", { class: "number" }, index + 1));
    return svg("g", { transform: cell.transform }, area(cell, "wall"), laid ? cardTile(box, laid, index + 1, area(cell, "face", 2)) : free, area(cell, "halo", 2));
  }

  return { viewBox: `0 0 ${width} ${height}`, className: "ring tiles", room, slot, signs: () => null };
}
