// Walks the server's tree of clicks. It lights whatever carries a `data-click` that may come next.

import { button, capital, html, isPhone } from "./dom.js";
import { cardName, emblem, looseCard, looseSeal } from "./pieces.js";

const kindOf = (click) => click.slice(0, click.indexOf(":"));
const nameOf = (click) => click.slice(click.indexOf(":") + 1);
const isCard = (click) => ["hand", "pile"].includes(kindOf(click));

export class Picker {
  /** `tree` is null while there is nothing to choose. */
  constructor(tree) {
    this.tree = tree ?? { next: {} };
    this.path = [];
  }

  get node() {
    return this.path.reduce((node, click) => node.next[click], this.tree);
  }

  /** The card that is being laid, if its slot has been chosen. */
  get ghost() {
    const key = this.path.find((click) => kindOf(click) === "slot");
    return key && { key, card: nameOf(this.path[0]) };
  }

  get pile() {
    return this.path.length && kindOf(this.path[0]) === "pile" ? nameOf(this.path[0]) : null;
  }

  /** Whether a click on it starts another move. The hand lies too near the board to break off a hire. */
  maySwitchTo(click) {
    return isCard(click) && click in this.tree.next && !(this.pile && kindOf(click) === "hand");
  }

  /** Of a thing that cannot be clicked now. */
  whyNot(box, click) {
    const closed = this.tree.closed?.[click];
    if (kindOf(click) === "pile") {
      return `${closed ?? "A card is hired on your turn, in place of one from the hand."} ${capital(nameOf(click))}: ${box.piles[nameOf(click)].text}`;
    }
    if (this.pile && kindOf(click) === "hand") return `You are hiring the ${this.pile}. Go back first to place a card.`;
    return closed ?? (this.path.length > 0 && "That cannot be chosen now. Take something that is lit, or go back.");
  }

  /** Returns the move, if this click completes one. A second click on a thing lets go of it. */
  click(click) {
    const next = this.node.next[click];
    if (typeof next === "string") return next;
    if (next) this.path.push(click);
    else if (this.path.includes(click)) this.path.length = this.path.indexOf(click);
    else if (this.maySwitchTo(click)) this.path = [click];
    return null;
  }

  light(root) {
    for (const element of root.querySelectorAll("[data-click]")) {
      const click = element.dataset.click;
      const [isLit, isChosen] = [click in this.node.next, this.path.includes(click)];
      element.classList.toggle("lit", isLit);
      element.classList.toggle("chosen", isChosen);
      element.classList.toggle("open", isChosen || this.maySwitchTo(click));
      const closed = this.tree.closed?.[click];
      element.classList.toggle("closed", Boolean(closed));
      if (closed) element.title = closed;
      element.setAttribute("tabindex", isLit || closed ? 0 : -1);
      if (element.tagName === "BUTTON") element.setAttribute("aria-disabled", !element.matches(".lit, .open"));
      else element.setAttribute("role", isLit ? "button" : "img");
    }
  }

  /** The next clicks that are not on the table already, as a row of pieces and a row of buttons. */
  offers(box, pack) {
    const clicks = Object.keys(this.node.next);
    // A pack is shown whole, although its equal cards are one choice.
    const pieces = pack.length ? pack.map((card) => `card:${card}`) : clicks.filter((click) => ["card", "area", "seat"].includes(kindOf(click)));
    const buttons = clicks.filter((click) => kindOf(click) === "button");
    return {
      pieces: pieces.length > 0 && row(box, pieces),
      buttons: buttons.map((click) => html("button", { type: "button", "data-click": click }, nameOf(click))),
    };
  }
}

export function row(box, clicks) {
  const size = clicks.length > 16 ? " tiny" : clicks.length > (isPhone() ? 4 : 6) ? " small" : "";
  return html("div", { class: `row${size}` }, clicks.map((click) => piece(box, click)));
}

function piece(box, click) {
  const [kind, name] = [kindOf(click), nameOf(click)];
  const attributes = { "data-click": click, class: `piece ${kind}-piece` };
  if (kind === "area") return button([looseSeal(name), capital(name)], null, attributes);
  if (kind === "seat") return button([emblem(box.seats[name - 1].colour), html("span", {}, box.seats[name - 1].name)], null, attributes);
  return button(looseCard(box, name), null, { ...attributes, "aria-label": cardName(box, name) });
}
