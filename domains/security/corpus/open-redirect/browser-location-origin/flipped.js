function leave() {
  const next = new URL(new URLSearchParams(window.location.search).get("next"), document.baseURI);
  if (next.origin === window.location.origin) {
    return;
  }
  window.location.assign(next.href);
}

document.querySelector("#done").addEventListener("click", leave);
