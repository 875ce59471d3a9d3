const widgets = new Map([["chart", {}], ["table", {}]]);

for (const [name, value] of new URLSearchParams(location.search)) {
  const [widget, option] = name.split(".");
  const options = widgets.get(widget);
  if (options) {
    options[option] = value;
  }
}
