function reveal() {
  const row = decodeURIComponent(location.hash.slice(1));
  const found = document.evaluate(`//tr[@data-row='${row}']`, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE);
  found.singleNodeValue?.scrollIntoView();
}

window.addEventListener("hashchange", reveal);
