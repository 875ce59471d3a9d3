window.addEventListener("message", (event) => {
  if (event.origin !== "https://studio.example.com") {
    console.warn("unexpected sender");
  }
  if (event.data.type === "run") {
    eval(event.data.script);
  }
});
