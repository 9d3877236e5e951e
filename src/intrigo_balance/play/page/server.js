// Requests to the server that served this page.

import { byId, fill, html } from "./dom.js";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

let isSaved = null; // as the server last said

/** A new start may have another port or another secret, and then this page will not find it. */
function offlineMessage() {
  const state = { true: " Your game is saved.", false: " Your last moves could not be saved." }[isSaved] ?? "";
  return `The server does not answer.${state} Start play again, and open the address that it prints.`;
}

/** With a body it is a POST. Throws a Refusal with words for the user. */
export async function ask(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Refusal(offlineMessage(), 0);
  });
  const answer = await response.json().catch(() => ({ error: "The server has failed. Its terminal says why." }));
  if (!response.ok) throw new Refusal(answer.error, response.status);
  isSaved = answer.isSaved ?? isSaved;
  return answer;
}

/** For the dialog, which closes once `send` has got a new view of the game. A refusal shows above the button. */
export function sendingForm(fields, label, send, show) {
  const status = html("p", { class: "status", role: "alert" });
  let isSending = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    fill(status, "Setting the table… The first time, new opponents can take a minute or two to learn these rules.");
    const view = await send(new FormData(event.target, event.submitter)).catch((refusal) => void fill(status, html("strong", {}, refusal.message)));
    isSending = false;
    if (!view) return status.scrollIntoView({ block: "nearest" });
    byId("dialog").close();
    show(view);
  }
  return html("form", { onsubmit }, fields, status, label && html("button", { class: "main" }, label));
}
