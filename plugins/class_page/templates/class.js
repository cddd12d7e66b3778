
// The table holds only the rows in view, so that thousands stay quick to sort and search.
const [table, search, count, more, ungroup] = ["table", "search", "count", "more", "ungroup"].map(
  (id) => document.getElementById(id),
);
// Unicode takes no accent off these, yet people type them as plain letters.
const PLAIN = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th",
  "’": "'", "‘": "'", ʼ: "'", ʻ: "'",
};
const fold = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^ -~]/g, (c) => PLAIN[c] ?? c);
const students = [...table.tBodies[0].rows].map((row) => ({
  row,
  cells: [...row.cells].map((cell) => cell.dataset.value ?? cell.textContent),
  text: fold([...row.cells].map((cell) => cell.textContent).join(" ")),
  groups: row.dataset.groups.split(" "),
}));
const headers = [...table.tHead.rows[0].cells];
const groupButtons = [...document.querySelectorAll("[data-group]")];
const titleOf = (button) => button?.closest("details").querySelector("strong").textContent;
const step = Number(more.dataset.rows);

// The view is kept in the history, so that Back returns to it.
const view = { words: "", group: null, title: "", column: null, sign: 1, limit: step, ...history.state };

function show(limit = view.limit) {
  const words = fold(view.words).split(/\s+/);
  const found = students.filter(
    ({ text, groups }) =>
      words.every((word) => text.includes(word)) && (view.group === null || groups.includes(view.group)),
  );
  const rows = found.slice(0, limit).map(({ row }) => row);
  rows.forEach((row) => (row.hidden = false));
  table.tBodies[0].replaceChildren(...rows);
  count.textContent = count.dataset.text.replace("{shown}", rows.length).replace("{found}", found.length);
  more.hidden = rows.length === found.length;
  ungroup.hidden = view.group === null;
  ungroup.textContent = `${view.title} ✕`;
}

function change(changes) {
  Object.assign(view, { limit: step }, changes);
  if ("column" in changes) sort();
  show();
  history.replaceState(view, "");
}

function sort() {
  const { column, sign } = view;
  if (!headers[column]) return;
  for (const header of headers) header.ariaSort = "none";
  headers[column].ariaSort = sign > 0 ? "ascending" : "descending";
  // Points have no thousands' separator, so what stands between digits is the decimal sign.
  const number = (text) => (text === "–" ? -1e9 : parseFloat(text.replace(/(\d)\D(\d)/, "$1.$2")) || 0);
  const compare = headers[column].matches(".number")
    ? (a, b) => number(a) - number(b)
    : new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
  students.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
}

function chooseGroup(button) {
  search.value = "";
  change({ words: "", group: button?.dataset.group ?? null, title: titleOf(button) ?? "" });
  search.focus();
}

headers.forEach((header, column) => {
  header.onclick = () => change({ column, sign: header.ariaSort === "ascending" ? -1 : 1 });
});
for (const button of groupButtons) button.onclick = () => chooseGroup(button);
ungroup.onclick = () => chooseGroup(null);
search.oninput = () => change({ words: search.value });
more.onclick = () => {
  const shown = table.tBodies[0].rows.length;
  change({ limit: shown + 5 * step });
  const next = table.tBodies[0].rows[shown];
  next.tabIndex = -1;
  (next.querySelector("a") ?? next).focus();
};
addEventListener("beforeprint", () => show(Infinity));
addEventListener("afterprint", () => show());

// Grading again may have renumbered the groups since the view was kept.
if (titleOf(groupButtons[view.group]) !== view.title) view.group = null;
search.value = view.words;
sort();
show();
