window.addEventListener("message", (event) => {
  if (event.origin !== "https://studio.example.com") {
    return;
  }
  if (event.data.type === "run") {
    eval(event.data.script);
  }
});
