// Requests to the server that served this page.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const OFFLINE = "The server does not answer.";
let isSaved = null; // as the server last said

export function offlineMessage() {
  const state = { true: " Your game is saved.", false: " Your last moves could not be saved." }[isSaved] ?? "";
  return `${OFFLINE}${state} Start play again, and this page will go on by itself.`;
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
