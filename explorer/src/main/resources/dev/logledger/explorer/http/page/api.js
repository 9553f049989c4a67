// Asks the server. A failure has a sentence for the reader as its message.
import { chosenRows } from "./address.js";

export function addressOf(question, more = {}) {
  const parameters = chosenRows();
  Object.entries(more).forEach(([name, value]) => value != null && parameters.set(name, value));
  return `/api/${question}?${parameters}`;
}

// Aborting the signal closes the connection, upon which the server stops working on the question.
export async function ask(question, more, signal) {
  const response = await fetch(addressOf(question, more), { signal }).catch((failure) => {
    throw signal?.aborted ? failure : new Error("The server does not answer. Start 'logledger serve' again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
