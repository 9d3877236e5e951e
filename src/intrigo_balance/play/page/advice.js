// Hints and the tutor's warning, for the middle of the table.

import { button, html, percent } from "./dom.js";

function point(marks) {
  for (const element of document.querySelectorAll("#ring [data-click]")) {
    element.classList.toggle("marked", marks.includes(element.dataset.click));
  }
}

export function hintList(hints, play, close) {
  const line = (hint, place) => {
    const pointAtIt = () => point(hint.marks);
    const label = [html("span", {}, hint.text), html("b", {}, percent(hint.chance, 1))];
    return button(label, () => play(hint.move), { class: place ? "hint" : "hint first", onfocus: pointAtIt, onmouseenter: pointAtIt });
  };
  return {
    title: "The best moves, and the chance of winning",
    body: [html("div", { class: "hints" }, hints.map(line)), html("div", { class: "buttons" }, button("Back", close))],
  };
}

export function tutorWarning(warning, { insist, retreat, hint }) {
  const chances = `Your chance of winning would be ${percent(warning.chance)}. With the best move it is ${percent(warning.best)}.`;
  const answers = [button("Think again", retreat, { class: "first main" }), button("Show a hint", hint), button("Play it anyway", insist)];
  return {
    title: "The tutor has doubts",
    marks: warning.marks,
    body: [html("p", { class: "note" }, `${warning.text}.`), html("p", {}, chances), html("div", { class: "buttons" }, answers)],
  };
}
