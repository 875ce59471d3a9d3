
"use strict";

function matches(item, words, choices) {
  const text = words.length ? item.textContent.toLowerCase() : "";
  return words.every((word) => text.includes(word)) && choices.every(([key, value]) => item.dataset[key] === value);
}

for (const form of document.querySelectorAll(".filters")) {
  const items = [...form.closest("section").querySelectorAll("[data-item]")];
  const apply = () => {
    const words = form.querySelector("[type=search]").value.toLowerCase().match(/\S+/g) ?? [];
    const choices = [...new FormData(form)].filter(([, value]) => value);
    for (const item of items) item.hidden = !matches(item, words, choices);
    form.querySelector("output").textContent = `${items.filter((item) => !item.hidden).length} of ${items.length}`;
  };
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  apply();
}

function openLinkedFinding() {
  document.querySelector("details:target")?.setAttribute("open", "");
}
addEventListener("hashchange", openLinkedFinding);
addEventListener("load", openLinkedFinding);

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
