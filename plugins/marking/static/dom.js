// Students' text reaches the page only through `element`, which never parses it as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const numbers = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false, signDisplay: "negative" });
export const shown = (points) => numbers.format(Math.round(points * 100) / 100).replace("-", "−");

// What a box holds for a number, which `numberIn` reads back as it was.
const POINT = numbers.format(0.5).includes(",") ? "," : ".";
export const inBox = (points) => String(points ?? "").replace(".", POINT);

// Gives null for an empty box, and NaN for what is not a number.
export function numberIn(input) {
  const text = input.value.trim().replace(",", ".").replace("−", "-");
  if (!text) return null;
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
}

export function wording({ text, item, points }) {
  const stake = `${item} ${points > 0 ? "+" : ""}${shown(points)}`;
  return [element("span", {}, text), points && element("span", { className: "tag" }, stake)];
}

export function showError(message) {
  Object.assign(byId("error"), { textContent: message, hidden: !message });
}
