// Keyboard handling for a closed <select>. An open list sends no key events to the page.

/** The keys with which a keyboard user opens a list or steps through it. */
const LIST_KEYS = [" ", "Enter", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown", "F4"];

/**
 * Disables type-ahead on `select` while it is closed, so that letters stay shortcuts. If the pointer
 * opened it, every key is a shortcut once it has closed.
 * @param {HTMLSelectElement} select
 */
export function bindListBoxKeys(select) {
  let isFocusedByPointer = false;
  select.onpointerdown = () => (isFocusedByPointer = true);
  select.onblur = () => (isFocusedByPointer = false);
  select.onkeydown = (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isListKey = LIST_KEYS.includes(key);
    if (ctrlKey || metaKey || altKey || !(isListKey || key.length === 1)) return;
    if (isListKey && !isFocusedByPointer) return event.stopPropagation();
    event.preventDefault();
    if (isFocusedByPointer) select.blur();
  };
}
