"use strict";

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".copy")) return;
  const text = button.previousElementSibling;
  const words = document.body.dataset;
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = words.copied;
  } catch {
    // A page framed by a course site may have no clipboard.
    getSelection().selectAllChildren(text);
    button.textContent = words.selected;
  }
  setTimeout(() => (button.textContent = words.copy), 1500);
});

// A link to a folded problem unfolds it.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#problem']");
  const folded = link && document.querySelector(`details${link.hash}`);
  if (folded) folded.open = true;
});

// Paper cannot be unfolded. More examples of one problem are not worth the pages.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], .problem *)");
  const setOpen = (open) => folded.forEach((details) => (details.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
