function leave() {
  const next = new URL(new URLSearchParams(window.location.search).get("next"), document.baseURI);
  window.location.assign(next.href);
}

document.querySelector("#done").addEventListener("click", leave);
