// Evaluates to an object that follows the focus. Elements are known by their numbers, in the order first met.
(describe) => {
  const LONGEST_TIMER_MS = 500;
  const DISMISSES = /\b(close|cancel|dismiss|ok|okay|done|accept|agree|reject|decline|got it|no thanks)\b|[×✕]/i;
  const HAS_CARET = `textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=button],
    [type=submit], [type=reset], [type=image], [type=range], [type=color], [type=file])`;
  const met = [];
  let focusings = 0;
  const pending = [];

  // A trap often takes the focus back from a timer, so a key has had its effect only once those have run.
  const { setTimeout: later, requestAnimationFrame: nextFrame } = window;
  window.setTimeout = (task, delay, ...rest) => {
    const timer = later(task, delay, ...rest);
    if (!(delay > LONGEST_TIMER_MS)) pending.push(new Promise((go) => later(go, delay)));
    return timer;
  };
  window.requestAnimationFrame = (task) => {
    const frame = nextFrame(task);
    pending.push(new Promise((go) => nextFrame(go)));
    return frame;
  };
  addEventListener("focus", (event) => event.target !== window && focusings++, true);

  function active() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body ? null : element;
  }

  function isOnScreen(element) {
    const box = element.getBoundingClientRect();
    const isInPage = box.right + scrollX > 0 && box.bottom + scrollY > 0 && box.left < innerWidth;
    return box.width > 1 && box.height > 1 && isInPage && element.checkVisibility({ opacityProperty: true });
  }

  // Only the browser's own ring is taken on trust. Any other sign has to show in a picture.
  function plainlyShowsFocus(element) {
    const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(element);
    const hasRing = outlineStyle === "auto" && outlineWidth !== "0px" && !/, 0\)$/.test(outlineColor);
    return element.matches("iframe") || (isOnScreen(element) && (hasRing || element.matches(HAS_CARET)));
  }

  // How many presses of Tab may go by inside it.
  function innerStops(element) {
    if (element.matches("iframe, object, embed")) return 200;
    return element.matches("input, audio, video") || element.localName.includes("-") ? 12 : 2;
  }

  // Past this element, the focus has left the page.
  const exit = Object.assign(document.createElement("span"), { tabIndex: 0 });
  exit.style.position = "fixed";
  document.documentElement.append(exit);

  return {
    // A page that moves the focus as it loads is walked from the top all the same.
    rewind() {
      const entrance = Object.assign(exit.cloneNode(), { tabIndex: 1 });
      document.documentElement.prepend(entrance);
      entrance.focus();
      entrance.addEventListener("blur", () => later(() => entrance.remove()));
      focusings = 0;
    },

    // Tab leaves a modal dialog for the browser's own controls, and never gets to the page behind it.
    closeModals() {
      const open = [...document.querySelectorAll("dialog:modal")];
      open.forEach((dialog) => dialog.close());
      return open.length > 0;
    },

    async stop() {
      await Promise.all(pending.splice(0));
      const [element, hasMoved] = [active(), focusings > 0];
      focusings = 0;
      if (element === exit || (!element && !hasMoved)) return { number: -1, has_left: true };
      if (!element) return { number: -1 };
      if (!met.includes(element)) met.push(element);
      const name = element.getAttribute("aria-label") ?? element.innerText ?? "";
      return {
        number: met.indexOf(element),
        inner_stops: innerStops(element),
        shows_focus: plainlyShowsFocus(element),
        dismisses: element.matches("button, a, [role=button]") && DISMISSES.test(name),
      };
    },

    // A way out that the page tells of, such as "Press Ctrl+M to leave the editor".
    advisedKeys() {
      const advice = document.body.innerText.matchAll(/\b(ctrl|control|alt)\s*[+-]\s*([a-z0-9])\b/gi);
      const keys = [...advice].map(([, held, key]) => `${/alt/i.test(held) ? "Alt" : "Control"}+${key.toLowerCase()}`);
      return [...new Set(keys)].slice(0, 5);
    },

    async setFocus([number, isWanted]) {
      const element = met[number];
      if (isWanted) element.focus({ preventScroll: true, focusVisible: true });
      else element.blur();
      if (isWanted) element.scrollIntoView({ block: "center", behavior: "instant" });
      await this.stop();
      return active() === (isWanted ? element : null);
    },

    describe: (number) => (met[number].isConnected ? describe(met[number]) : null),
  };
}
