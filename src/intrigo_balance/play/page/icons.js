// Every picture, on a grid of 24 by 24. Each family and each area has a shape, so nothing rests on colour alone.

import { at, svg } from "./dom.js";

const SHAPES = {
  pink: "M12 22C5 16 2 13 2 8.5a5.3 5.3 0 0 1 10-2.4 5.3 5.3 0 0 1 10 2.4C22 13 19 16 12 22z",
  green: "M12 2l11 19H1z",
  blue: "M12 0l10 12-10 12L2 12z",
  red: "M12 1l3.2 7.3 7.8.7-5.9 5.3 1.7 7.7L12 18l-6.8 4 1.7-7.7L1 9l7.8-.7z",
  white: "M3 3h18v18H3z",
  black: "M15 2A10.3 10.3 0 1 0 22 17 9 9 0 0 1 15 2z",
  yellow: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 5.5a4.5 4.5 0 1 1 0 9 4.5 4.5 0 0 1 0-9z",

  trade: "M1 16h22l-4 6H5zM13 1c5 3 8 8 8 13h-8zM11 4v10H3.5C6 11 9 8 11 4z",
  military: "M22 2l-1 5.5-9 9 2.5 2.5-1.7 1.7-3.3-3.3-5 5-2.9-2.9 5-5-3.3-3.3L5 9.5 7.5 12l9-9z",
  church: "M10 1h4v6h6v4h-6v12h-4V11H4V7h6z",
  agriculture:
    "M12 0c3 3 3 5 0 8-3-3-3-5 0-8zM4.5 6c4 .5 6 2 6.7 6.5C7 12 5 10 4.5 6zm15 0C19 10 17 12 12.8 12.5 13.5 8 15.5 6.5 19.5 6z" +
    "M4.5 12.5c4 .5 6 2 6.7 6.5-4.2-.5-6.2-2.5-6.7-6.5zm15 0c-.5 4-2.5 6-6.7 6.5.7-4.5 2.7-6 6.7-6.5zM11.2 9h1.6v15h-1.6z",
  craft: "M11.5 1L23 12.5 18.5 17l-4-4L5 22.5 1.5 19 11 9.5 7 5.5z",

  turn_down: "M12 24l-3-6V9h6v9zM5 5.8h14v2.5H5zM10.5 0h3v5.2h-3z",
  call: "M12 22L0 10l3.5-3.5zm0-2L5 5.3l6-2.3zm0 0l1-17 6 2.3zm0 2l8.5-15.5L24 10z",
  swap_cards: "M0 11c3 4 6 5 12 5s9-1 12-7c0 8-4 12-12 12S1 18 0 11zM10 1.5a2 2 0 1 1 0 4 2 2 0 0 1 0-4zM8 6.3h4l.6 9H7.5zM13 4.7l1.2-.6 5 10-1.4.6z",
  move_card: "M12 0l2 5-1 1v1l7-3c2 3 2 6 0 9l-7-3v14h-2V10L5 8.5 11 7V6l-1-1z",
  hide_room:
    "M0 7c5-2 9-1 12 1 3-2 7-3 12-1 0 7-2 11-6 11-3 0-4-2-6-4-2 2-3 4-6 4-4 0-6-4-6-11zm3.5 4c1 3 5 3 6.5 1-1.5-2-4-2.5-6.5-1zm17 0c-2.5-1.5-5-1-6.5 1 1.5 2 5.5 2 6.5-1z",
  swap_rooms: "M11 1h2v3h8v2h-8v14h5v3H6v-3h5V6H3V4h8zM4.5 7L9 14a4.5 3 0 0 1-9 0zm15 0L24 14a4.5 3 0 0 1-9 0z",
  steal_ducats: "M7 1h10l-3 5h-4zM9.5 7.5h5C19 10 22 15 21 19c-.5 3-4 4-9 4s-8.5-1-9-4c-1-4 2-9 6.5-11.5z",
  claim_room: "M1 5l6 6 5-9 5 9 6-6-2.5 13h-17zM3.5 19.5h17V22h-17z",
  change_strength: "M12 0c5 4 8 8 8 13l-1 10H5L4 13c0-5 3-9 8-13zm-1 8v3H8v2h3v6h2v-6h3v-2h-3V8z",
  move_door: "M0 8h3v1h9c4 0 7-2 10-5v13c-3-3-6-5-10-5H3v1H0zM5 13h7v9l-3.5-2.5L5 22z",
  none: "M12 1l10 3c0 10-3 16-10 19C5 20 2 14 2 4z",

  cross: "M3 5.5L5.5 3 12 9.5 18.5 3 21 5.5 14.5 12l6.5 6.5-2.5 2.5L12 14.5 5.5 21 3 18.5 9.5 12z",
  unseen: "M0 12C6 2 18 2 24 12 18 22 6 22 0 12zm12-5a5 5 0 1 0 0 10 5 5 0 0 0 0-10zm0 2.5a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5z",
  door: "M3 23V10a9 9 0 0 1 18 0v13zM11.3 4v17h1.4V4z",
  arrow: "M1 10h14V5l8 7-8 7v-5H1z",
};

/** For use inside a drawing: centred on x and y. */
export function shape(name, x, y, size, className = "") {
  const transform = at(x - size / 2, y - size / 2, size / 24);
  return svg("path", { d: SHAPES[name], transform, class: className, "fill-rule": "evenodd" });
}

/** For use beside text. */
export function icon(name, className = "") {
  return svg("svg", { viewBox: "0 0 24 24", class: `icon ${className}`, "aria-hidden": "true" }, shape(name, 12, 12, 24));
}
