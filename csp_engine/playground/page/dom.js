// Users' text enters the page only through these, and so only as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** The engine's messages put code between backticks. */
export function prose(text) {
  const parts = text.split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function picture(svg, alt) {
  return element("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

export const button = (label, onclick) => element("button", { onclick }, label);

/** Fills a bar with a text and any elements after it, or hides it for an empty text. */
export function announce(id, text, ...rest) {
  byId(id).replaceChildren(element("span", {}, ...prose(text)), ...rest);
  byId(id).hidden = !text;
}

export const notify = (text) => announce("notice", text);
