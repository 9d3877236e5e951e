// Each player's chance of winning through the game. A line has its own dashes, and its family's emblem at the end.

import { isPhone, percent, svg } from "./dom.js";
import { badge } from "./pieces.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [230, 48, 12, 28];
const DASHES = ["none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5"];
const LABEL_HEIGHT = 20;

/** Moves labels apart, as little as will do, and keeps them above the axis. */
function spread(wanted) {
  const order = wanted.map((y, index) => ({ y, index })).sort((one, other) => one.y - other.y);
  order.forEach((label, place) => (label.y = Math.max(label.y, place ? order[place - 1].y + LABEL_HEIGHT : TOP)));
  order.reverse().forEach((label, place) => (label.y = Math.min(label.y, place ? order[place - 1].y - LABEL_HEIGHT : HEIGHT - BOTTOM)));
  return order.sort((one, other) => one.index - other.index).map((label) => label.y);
}

/** The line of the seat with index `chosen` is bolder, and `time` is marked if given. */
export function drawChart(box, moments, chosen, time) {
  const [WIDTH, RIGHT] = isPhone() ? [360, 36] : [640, 120]; // a phone has no room for names
  const [first, last] = [Math.floor(moments[0].time), moments.at(-1)];
  const rounds = Math.max(1, Math.ceil(last.time) - first);
  const x = (when) => LEFT + ((WIDTH - LEFT - RIGHT) * (when - first)) / rounds;
  const y = (chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const upright = (when, className) => svg("line", { x1: x(when), x2: x(when), y1: y(0), y2: y(1), class: className });
  const levels = [0, 0.25, 0.5, 0.75, 1].map((chance) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(chance), y2: y(chance), class: "grid" }),
    svg("text", { x: LEFT - 6, y: y(chance), class: "before" }, percent(chance)),
  ]);
  const labelled = Array.from({ length: rounds }, (_, step) => first + step).filter((round) => (round - first) % Math.ceil((rounds * 40) / WIDTH) === 0);
  const columns = labelled.map((round) => [
    upright(round, "grid"), svg("text", { x: x(round + 0.5), y: HEIGHT - 12 }, rounds > 7 || isPhone() ? round : `Round ${round}`),
  ]);
  const ends = spread(last.chances.map(y));
  const lines = box.seats.map(({ name, colour }, index) => {
    const corners = moments.map((moment) => `${x(moment.time)},${y(moment.chances[index])}`);
    const points = [...corners, `${WIDTH - RIGHT + 20},${ends[index]}`];
    return [
      svg("polyline", { points: corners.join(" "), class: `line ${colour}${index === chosen ? " chosen" : ""}`, "stroke-dasharray": DASHES[index] }),
      svg("polyline", { points: points.slice(-2).join(" "), class: "grid" }),
      badge(colour, WIDTH - RIGHT + 22, ends[index], 9),
      !isPhone() && svg("text", { x: WIDTH - RIGHT + 36, y: ends[index], class: "after" }, name.length > 10 ? `${name.slice(0, 9)}…` : name),
    ];
  });
  const summary = box.seats.map(({ name }, index) => `${name} ${percent(last.chances[index])}`).join(", ");
  return svg(
    "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": `The chances at the end: ${summary}` },
    levels, columns, time && upright(time, "now"), lines,
  );
}
