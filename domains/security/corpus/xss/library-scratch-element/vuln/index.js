export function toPlainText(markup) {
  const scratch = document.createElement("div");
  scratch.innerHTML = markup;
  return scratch.textContent;
}
