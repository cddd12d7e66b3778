
// The table holds only the rows in view, so that thousands stay quick to sort and search.
const [table, search, count, more, ungroup] = ["table", "search", "count", "more", "ungroup"].map(
  (id) => document.getElementById(id),
);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const students = [...table.tBodies[0].rows].map((row) => {
  const cells = [...row.cells].map((cell) => cell.textContent);
  return { row, cells, text: fold(cells.join(" ")), groups: row.dataset.groups.split(" ") };
});
const step = Number(more.dataset.rows);
let group = null;

function show(limit = step) {
  const words = fold(search.value).split(/\s+/);
  const found = students.filter(
    ({ text, groups }) =>
      words.every((word) => text.includes(word)) && (group === null || groups.includes(group)),
  );
  const rows = found.slice(0, limit).map(({ row }) => row);
  rows.forEach((row) => (row.hidden = false));
  table.tBodies[0].replaceChildren(...rows);
  count.textContent = `Showing ${rows.length} of ${found.length}`;
  more.hidden = rows.length === found.length;
  ungroup.hidden = group === null;
}

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = "none";
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const number = (text) => (text === "–" ? -1e9 : parseFloat(text) || 0);
  const compare = header.matches(".number")
    ? (a, b) => number(a) - number(b)
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const column = header.cellIndex;
  students.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
  show();
}

function chooseGroup(chosen) {
  group = chosen;
  search.value = "";
  show();
  search.focus();
}

for (const header of table.tHead.rows[0].cells) header.onclick = () => sortBy(header);
for (const button of document.querySelectorAll("[data-group]")) {
  button.onclick = () => {
    ungroup.textContent = `${button.closest("details").querySelector("strong").textContent} ✕`;
    chooseGroup(button.dataset.group);
  };
}
ungroup.onclick = () => chooseGroup(null);
search.oninput = () => show();
more.onclick = () => show(table.tBodies[0].rows.length + 5 * step);
addEventListener("beforeprint", () => show(Infinity));
addEventListener("afterprint", () => show());
show();
