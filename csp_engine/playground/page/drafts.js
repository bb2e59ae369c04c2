// Drafts live in the browser's storage, each under a name of its own.

const PREFIX = "draft:";
const unsaved = new Map(); // those that the storage had no room for

export const hasUnsaved = () => unsaved.size > 0;

/** The storage may be full, or switched off. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function names() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const all = new Set([...stored, ...unsaved.keys()]);
  return [...all].sort(new Intl.Collator("en", { numeric: true }).compare);
}

export function find(name) {
  return unsaved.get(name) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
}

export function save(draft) {
  try {
    localStorage.setItem(PREFIX + draft.name, JSON.stringify(draft));
    unsaved.delete(draft.name);
  } catch {
    unsaved.set(draft.name, draft);
  }
  return draft;
}

export function freeName(wanted) {
  const [, stem, suffix] = wanted.match(/^(.*?)(\.[^.]*)?$/s);
  let name = wanted;
  for (let number = 2; find(name); number++) name = `${stem}-${number}${suffix ?? ""}`;
  return name;
}

/** Saves it beside any draft of the same name, and never over it. */
export function add(draft) {
  const name = freeName(draft.name);
  // One draft stands for a served file.
  return save({ ...draft, name, origin: from(draft.origin?.source) ? undefined : draft.origin });
}

/** The draft that was made of this served file. */
export function from(source) {
  return source && names().map(find).find((draft) => draft?.origin?.source === source);
}

/** The texts, by name, of those that this text may include, directly or not. */
export function mentioned(text) {
  const found = new Map();
  for (const texts = [text]; texts.length; ) {
    const mention = texts.pop();
    for (const name of mention.includes("include") ? names() : []) {
      if (found.has(name) || !mention.includes(name.replace(/\.[^.]*$/, ""))) continue;
      found.set(name, find(name)?.text ?? "");
      texts.push(found.get(name));
    }
  }
  return Object.fromEntries(found);
}

export function discard(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/** A tab remembers its own settings, and a new tab starts with the latest of any. */
export function recall(key) {
  return attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
}

export function remember(key, value) {
  attempt(() => sessionStorage.setItem(key, value));
  attempt(() => localStorage.setItem(key, value));
}
