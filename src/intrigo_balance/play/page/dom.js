// Building elements. Strings become text nodes, never markup, so names stay text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces the children. Nested lists are flattened, and false, null and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);
export const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
export const isPhone = () => matchMedia("(max-width: 700px)").matches; // as in phone.css
export const at = (x, y, scale = 1) => `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${scale})`;
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Each option is `[value, text]`. */
export function select(name, label, options, chosen = "", required = false) {
  const entries = options.map(([value, text]) => html("option", { value, selected: String(value) === String(chosen) }, text));
  return html("select", { name, required, "aria-label": label }, entries);
}

const stored = new Map(); // where the browser refuses to store, things last as long as the page

export function keep(key, value) {
  stored.set(key, value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function kept(key) {
  try {
    return stored.has(key) ? stored.get(key) : JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Only what is certain is shown as certain. */
export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  if (share > 0 && 100 * share < step) return `under ${step}%`;
  return share < 1 && 100 * share > 100 - step ? `over ${100 - step}%` : `${(100 * share).toFixed(digits)}%`;
}

export function openDialog(className, ...children) {
  const dialog = byId("dialog");
  dialog.className = className;
  fill(dialog, children, button("×", () => dialog.close(), { class: "close", "aria-label": "Close" }));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  return dialog;
}
