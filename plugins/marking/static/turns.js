// Whatever the marker does happens in the order that they did it, however slow the server is.
// When something fails, what they typed after it was meant for another box, so the page stops.

import { showError } from "./dom.js";
import { say } from "./words.js";

const waiting = [];
let running = false;
let stop = null;

export const isBusy = () => running;
export const isStopped = () => stop !== null;
export const hasKeysWaiting = () => waiting.some(({ key }) => key);

// `key` is the key that asked for the action, if one did.
export async function inTurn(action, key = "") {
  waiting.push({ action, key });
  if (running) return;
  running = true;
  while (waiting.length && !stop) {
    try {
      await waiting.shift().action();
    } catch (error) {
      stop = { why: error.message, unused: "" };
    }
  }
  running = false;
  if (stop) showStop();
}

function showStop() {
  for (const { key } of waiting.splice(0)) stop.unused += key.length > 1 ? ` ${key} ` : key;
  const unused = stop.unused && say("unused", { keys: stop.unused });
  showError([stop.why, say("stopped"), unused].filter(Boolean).join(" "));
}

export function goOn() {
  if (stop) showError(stop.why);
  stop = null;
}
