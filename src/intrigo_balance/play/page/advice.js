// Hints, the tutor's warning and a rival's offer, for the middle of the table.

import { button, counted, html, percent } from "./dom.js";

function point(marks) {
  for (const element of document.querySelectorAll("#ring [data-click]")) {
    element.classList.toggle("marked", marks.includes(element.dataset.click));
  }
}

/** Moves that the expert cannot tell from its best get no figure of their own. */
export function hintList(hints, play, close) {
  const line = (hint, place) => {
    const pointAtIt = () => point(hint.marks);
    const alike = hint.alike > 0 && html("small", {}, ` (or ${counted(hint.alike, "other")} just like it)`);
    const label = [html("span", {}, html("span", {}, hint.text), alike, hint.reason && html("small", { class: "reason" }, hint.reason)), html("b", {}, place && hint.isLevel ? "as good" : percent(hint.chance))];
    return button(label, () => play(hint.move), { class: place ? "hint" : "hint first", onfocus: pointAtIt, onmouseenter: pointAtIt });
  };
  const isLevel = hints.every((hint) => hint.isLevel) && (hints.length > 1 || hints[0].alike > 0);
  return {
    title: isLevel ? "There is little to choose between these" : "The best moves, and the chance to win",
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

export function dealOffer(offer, accept, decline) {
  const answers = [button("Keep my move", decline, { class: "first main" }), button("Take the deal", accept)];
  return { title: offer.title, marks: offer.marks, body: [html("p", { class: "note" }, `${offer.text}.`), html("div", { class: "buttons" }, answers)] };
}
