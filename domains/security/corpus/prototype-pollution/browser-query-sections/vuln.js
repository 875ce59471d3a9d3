const widgets = { chart: {}, table: {} };

for (const [name, value] of new URLSearchParams(location.search)) {
  const [widget, option] = name.split(".");
  const options = widgets[widget];
  if (options) {
    options[option] = value;
  }
}
