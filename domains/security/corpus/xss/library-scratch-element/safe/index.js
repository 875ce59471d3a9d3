export function toPlainText(markup) {
  const scratch = document.implementation.createHTMLDocument("").createElement("div");
  scratch.innerHTML = markup;
  return scratch.textContent;
}
