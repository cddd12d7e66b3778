// What the scripts say, in the page's language. The sentences are in words.py.

const words = JSON.parse(document.getElementById("words").textContent);

export const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
