// Keeps the keyboard's place when the control that has the focus is removed or disabled.

/** From the element that last had the focus outwards: each element, and the rows that were beside it. */
let trail = [];

function remember({ target }) {
  if (target.closest?.("dialog") !== null) return; // a dialog gives the focus back to what opened it
  trail = [];
  for (let element = target; element && element !== document.body; element = element.parentElement) {
    trail.push(element);
    if (element.matches("li")) trail.push(element.nextElementSibling, element.previousElementSibling);
  }
}

/** The focus goes to a row or a container, never to another control, which a second Enter would press. */
function restore() {
  const [last, ...around] = trail;
  if (!last || (last.isConnected && !last.disabled)) return;
  if (![document.body, last].includes(document.activeElement)) return;
  const nearest = around.find((each) => each?.isConnected);
  if (!nearest) return;
  if (!nearest.hasAttribute("tabindex")) {
    nearest.tabIndex = -1;
    nearest.addEventListener("blur", () => nearest.removeAttribute("tabindex"), { once: true });
  }
  nearest.focus({ preventScroll: true });
}

export function keepFocus() {
  addEventListener("focusin", remember);
  new MutationObserver(restore).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "open"],
  });
}
