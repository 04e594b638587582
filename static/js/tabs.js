// Tab lists and toolbars, with the keys that their ARIA patterns ask for. Each is one stop for the Tab key.
import { byId } from "./dom.js";

export function setUpTabs(list) {
  const tabs = [...list.querySelectorAll("[role=tab]")];
  for (const tab of tabs) tab.addEventListener("click", () => openPanel(tab.getAttribute("aria-controls")));
  moveByArrows(tabs, (tab) => tab.click());
}

export function setUpToolbar(toolbar) {
  const buttons = [...toolbar.querySelectorAll("button")];
  const makeTabStop = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  makeTabStop(buttons[0]);
  moveByArrows(buttons, makeTabStop);
}

function moveByArrows(items, onArrival) {
  for (const [index, item] of items.entries()) {
    item.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const next = items.at(target % items.length);
      next.focus();
      onArrival(next);
    });
  }
}

/** Shows a panel, hides its siblings, and sends it an "open" event. */
export function openPanel(id) {
  const chosen = byId(`${id}-tab`);
  for (const tab of chosen.parentElement.children) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  byId(id).dispatchEvent(new Event("open"));
}

/** Opens a panel from elsewhere on the page, and takes the reader there. */
export function visitPanel(id) {
  openPanel(id);
  byId(`${id}-tab`).focus();
}
