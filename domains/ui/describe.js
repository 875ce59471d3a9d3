// Evaluates to a function that tells where an element is, and what it would share with its like on another page.
(mark) => {
  const LANDMARKS = "header, nav, main, aside, footer, dialog, body";
  const parentOf = (element) => element.parentElement ?? element.getRootNode().host;

  function* ancestry(element) {
    for (let each = element; each; each = parentOf(each)) yield each;
  }

  function step(element) {
    const alike = [...element.parentNode.children].filter((each) => each.localName === element.localName);
    return element.localName + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : "");
  }

  function selector(element) {
    const steps = [];
    for (const each of ancestry(element)) {
      const id = each.getAttribute("id");
      steps.unshift(id ? `#${CSS.escape(id)}` : step(each));
      if ((id && each.getRootNode() === document) || each.localName === "body") break;
    }
    return steps.join(" > ");
  }

  // From page to page a menu changes its classes and its relative addresses, and is the same menu.
  function likeness(element) {
    const varies = (name) => [mark, "class", "aria-current"].includes(name);
    const attributes = [...element.attributes]
      .filter(({ name }) => !varies(name))
      .map(({ name, value }) => `${name}=${value.replace(/^(\.{0,2}\/)+/, "")}`);
    const isWhole = element.matches("html, body");
    const text = isWhole ? "" : element.textContent.replace(/\s+/g, " ").trim().slice(0, 200);
    return JSON.stringify([[...ancestry(element)].map((each) => each.localName), attributes.sort(), text]);
  }

  return (element) => {
    const written = [...ancestry(element)].find((each) => each.hasAttribute(mark));
    return {
      selector: selector(element),
      likeness: likeness(element),
      landmark: element.closest(LANDMARKS)?.localName ?? "html",
      tag: written ? Number.parseInt(written.getAttribute(mark)) || 0 : null,
      is_written: written === element,
    };
  };
}
