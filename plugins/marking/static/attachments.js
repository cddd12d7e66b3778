// The student's files that are not code, one at a time. The server has decided each one's kind.

import { byId, element } from "./dom.js";
import { state } from "./store.js";
import { say } from "./words.js";

let chosen = 0;
let showsUnblanked = false; // The marker has asked for what may show a hidden name.

export function showAttachments(isSameWork) {
  const { attachments } = state.work;
  if (!isSameWork || !attachments[chosen]) chosen = 0;
  const tab = ({ title }, index) =>
    element("button", { ariaPressed: index === chosen, onmousedown: keepFocus, onclick: () => open(index) }, title);
  byId("attachments").hidden = !attachments.length;
  byId("files").replaceChildren(...attachments.map(tab));
  byId("viewer").replaceChildren(...(attachments.length ? viewer(attachments[chosen]) : []));
}

const keepFocus = (event) => event.preventDefault();

function open(index) {
  chosen = index;
  showAttachments(true);
}

function viewer({ title, kind, digest, text }) {
  const notice = (...content) => element("p", { className: "notice" }, ...content);
  if (kind === "missing") return [notice(say(digest ? "lost" : "notKept"))];
  const address = byId("attachments").dataset.address + digest;
  const isDrawn = kind === "pdf" || kind === "image";
  const links = element(
    "p",
    { className: "links" },
    isDrawn && element("a", { href: address, target: "_blank", rel: "noreferrer" }, say("open")),
    element("a", { href: address, download: title.split("/").at(-1) }, say("download")),
  );
  if (kind === "text") return [links, element("pre", {}, text)];
  if (!isDrawn || (kind === "pdf" && navigator.pdfViewerEnabled === false)) return [links, notice(say("notShown"))];
  if (state.hidden && !showsUnblanked) {
    const onclick = () => {
      showsUnblanked = true;
      open(chosen);
    };
    return [notice(say("mayName"), " ", element("button", { onclick, onmousedown: keepFocus }, say("showAnyway")))];
  }
  if (kind === "pdf") return [links, element("iframe", { src: `${address}#navpanes=0&view=FitH`, title })];
  return [links, element("img", { src: address, alt: title })];
}
