// Taking each key in its turn. One that comes while the page is busy waits, and is never lost.

import { goOn, hasKeysWaiting, inTurn, isBusy, isStopped } from "./turns.js";
import { typeLate } from "./typing.js";

// Other keys, such as Shift and F5, are the browser's.
const isTyping = (key) => /^(.|Enter|Tab|Escape|Backspace|Delete|Home|End|Arrow\w+)$/u.test(key);

// `actionFor` gives what a key does where the focus now is, or nothing if it is only typed there.
export function listen(actionFor) {
  const mustWait = () => isBusy() || isStopped();
  const wait = (press) => inTurn(() => (actionFor(press) ?? typeLate)(press), press.key);

  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, isComposing, repeat } = event;
    if (ctrlKey || metaKey || altKey || isComposing || !isTyping(key)) return;
    if (isStopped() && key === "Escape") {
      goOn();
    } else if (mustWait()) {
      if (!repeat) wait(event);
    } else {
      const action = actionFor(event);
      if (!action) return;
      if (!repeat || key.startsWith("Arrow")) inTurn(action);
    }
    event.preventDefault();
  });

  // Text that comes with no key: from a phone's keyboard, or the clipboard.
  addEventListener("beforeinput", (event) => {
    if (!mustWait() || !event.cancelable) return;
    event.preventDefault();
    for (const key of event.data ?? "") inTurn(() => typeLate({ key }), key);
  });

  addEventListener("mousedown", (event) => {
    goOn();
    if (hasKeysWaiting()) event.preventDefault(); // Moving the focus would send them elsewhere.
  });
}
