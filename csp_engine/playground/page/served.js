// The file that `csp serve` was given. Its one draft keeps, as `origin`, the text that it copied.

import { announce, button } from "./dom.js";
import * as drafts from "./drafts.js";

const originOf = ({ source, text }) => ({ source, text });

/** Its draft follows the file for as long as that loses no edit. */
export function catchUp(file) {
  const draft = drafts.from(file.source);
  if (draft && [draft.origin.text, file.text].includes(draft.text)) {
    drafts.save({ ...draft, text: file.text, origin: originOf(file) });
  }
}

export function open(file, desk) {
  const draft = drafts.from(file.source);
  if (draft) desk.choose("drafts", draft);
  else desk.adopt({ name: file.name, text: file.text, origin: originOf(file) });
}

/** Says how the puzzle at hand stands to the file, if it is that file's draft. */
export function compare(file, desk, editor) {
  const { text, origin } = desk.puzzle;
  if (!file || origin?.source !== file.source) return announce("origin", "");
  const settle = () => {
    desk.amend({ origin: originOf(file) });
    announce("origin", "");
  };
  const revert = () => {
    if (!confirm(`Replace your edits with the text of ${file.name}?`)) return;
    editor.replace(file.text); // as an edit, so that it can be undone
    settle();
  };
  const said = file.hidden.map((name) => `Here \`include\` gets a bundled puzzle, not your ${name}.`);
  if (text === file.text) return announce("origin", said.join(" "));
  const changed = origin.text === file.text ? "" : " The file has changed too since they began.";
  said.unshift(`These are your edits to ${file.name}, which only the browser holds.${changed}`);
  const choices = [button("Keep my edits", settle), button("Take the file's text", revert)];
  announce("origin", said.join(" "), ...choices);
}
