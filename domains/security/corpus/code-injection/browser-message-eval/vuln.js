window.addEventListener("message", (event) => {
  if (event.data.type === "run") {
    eval(event.data.script);
  }
});
