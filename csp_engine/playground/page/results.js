// The right-hand pane: one check's messages, shown as they come.

import { button, byId, element, picture, prose } from "./dom.js";

const SHORT_LIST = 4;
const LINGER_MS = 400;

export const sentence = ({ message, hint }) => (hint ? `${message}; ${hint}` : message);

let withdrawal;

function showVerdict(verdict, heading, steps) {
  clearTimeout(withdrawal);
  byId("verdict").className = verdict;
  byId("verdict").textContent = heading;
  byId("steps").textContent = steps ?? "";
  byId("steps").hidden = !steps;
  byId("sharing").hidden = !["unique", "multiple", "solved"].includes(verdict);
  byId("link").hidden = byId("play").hidden = verdict === "solved"; // a puzzle of moves
  byId("invitation").hidden = verdict !== "empty";
}

/** The last verdict stays for a moment, so that quick answers do not flicker. */
export function withdrawVerdict() {
  if (byId("results").classList.contains("stale")) return;
  byId("results").classList.add("stale");
  withdrawal = setTimeout(() => showVerdict("", "Checking…"), LINGER_MS);
}

export class Results {
  isComplete = false;
  #marks = [];
  #editor;
  #onRename;
  #verdict = null;
  #isShown = false;
  #notes = element("div", { className: "notes" });
  #pictures = element("div", { className: "pictures" });
  #text = element("div", {});

  constructor(editor, onRename) {
    this.#editor = editor;
    this.#onRename = onRename;
  }

  /** The last results stay, dimmed, until there is something to put in their place. */
  show(message) {
    this[message.kind](message);
    if (["loaded", "warning"].includes(message.kind)) return;
    if (!this.#isShown) byId("report").replaceChildren(this.#notes, this.#pictures, this.#text);
    byId("results").classList.remove("stale");
    this.#isShown = true;
    this.#editor.mark(this.#marks);
  }

  loaded({ title }) {
    byId("title").textContent = title ?? "";
  }

  verdict({ verdict, heading, steps }) {
    this.#verdict = verdict;
    showVerdict(verdict, heading, steps);
  }

  empty() {
    this.verdict({ verdict: "empty", heading: "Write a puzzle" });
  }

  error(error) {
    this.verdict({ verdict: "error", heading: error.line ? `Error on line ${error.line}` : "Error" });
    this.#problem("error", error);
    const { rename } = error;
    if (rename) this.#notes.append(button(`Rename it to ${rename}`, () => this.#onRename(rename)));
  }

  warning(warning) {
    this.#problem("warning", warning);
  }

  limit({ text }) {
    const rest = this.#verdict ? " The verdict stands, but the rest may be incomplete." : "";
    if (!this.#verdict) this.verdict({ verdict: "unknown", heading: "No verdict" });
    this.#notes.append(element("p", { className: "problem limit" }, ...prose(text + rest)));
  }

  figure({ caption, answers, svg }) {
    const pairs = answers.map(([label, value]) =>
      element("div", {}, element("dt", {}, label), element("dd", {}, value)));
    const heading = caption && element("figcaption", {}, caption);
    const image = svg && picture(svg, caption || "The solution");
    const figure = element("figure", {}, heading, element("dl", {}, ...pairs), image);
    // Two stand side by side if they need not shrink too much for it.
    const fit = () => (figure.style.flexBasis = `${Math.max(image.naturalWidth * 0.6, 200)}px`);
    if (image) image.onload = fit;
    this.#pictures.append(figure);
  }

  lines({ style, lines }) {
    for (const line of lines) this.#marks.push({ style, line });
  }

  note({ text, items }) {
    let list = element("ul", {});
    for (const item of items) {
      list.append(element("li", {}, this.#place(item), element("span", {}, item.label)));
    }
    // A long list would push the picture out of sight.
    if (items.length > SHORT_LIST && this.#pictures.hasChildNodes()) {
      list = element("details", {}, element("summary", {}, "Show them"), list);
    }
    this.#notes.append(element("div", {}, element("p", {}, ...prose(text)), items.length && list));
  }

  text({ text }) {
    const summary = element("summary", {}, "As text");
    this.#text.append(element("details", {}, summary, element("pre", {}, text)));
  }

  done() {
    this.isComplete = true;
  }

  #problem(style, problem) {
    const remark = sentence(problem);
    if (problem.line) this.#marks.push({ ...problem, style, remark });
    const parts = [this.#place(problem), ...prose(remark)];
    this.#notes.append(element("p", { className: `problem ${style}` }, ...parts));
  }

  #place({ line, place }) {
    if (!line) return place && element("span", { className: "place" }, place);
    const onclick = () => this.#editor.goTo(line);
    return element("button", { className: "place", onclick }, `line ${line}`);
  }
}
