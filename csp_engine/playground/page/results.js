// The right-hand pane: one check's messages, shown as they come.

import { byId, element, picture, prose } from "./dom.js";

export const sentence = ({ message, hint }) => (hint ? `${message}; ${hint}` : message);

export class Results {
  isComplete = false;
  #marks = [];
  #editor;
  #verdict = null;
  #isShown = false;
  #notes = element("div", { className: "notes" });
  #pictures = element("div", { className: "pictures" });
  #text = element("div", {});

  constructor(editor) {
    this.#editor = editor;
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
    this.#verdict = byId("verdict").className = verdict;
    byId("verdict").textContent = heading;
    byId("steps").textContent = steps ?? "";
    byId("steps").hidden = !steps;
  }

  error(error) {
    this.verdict({ verdict: "error", heading: error.line ? `Error on line ${error.line}` : "Error" });
    this.#problem("error", error);
  }

  warning(warning) {
    this.#problem("warning", warning);
  }

  limit({ text }) {
    const rest = this.#verdict ? " The verdict stands, but the rest may be incomplete." : "";
    if (!this.#verdict) this.verdict({ verdict: "unknown", heading: "No verdict" });
    this.#notes.append(element("p", { className: "problem limit" }, ...prose(text + rest)));
  }

  picture({ svg, caption }) {
    const heading = caption && element("figcaption", {}, caption);
    this.#pictures.append(element("figure", {}, heading, picture(svg, caption || "The solution")));
  }

  answers({ rows }) {
    const pairs = rows.map(([label, value]) =>
      element("div", {}, element("dt", {}, label), element("dd", {}, value)));
    (this.#pictures.lastChild ?? this.#notes).append(element("dl", {}, ...pairs));
  }

  lines({ style, lines }) {
    for (const line of lines) this.#marks.push({ style, line });
  }

  note({ text, items }) {
    const list = element("ul", {});
    for (const item of items) {
      list.append(element("li", {}, this.#place(item), element("span", {}, item.label)));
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
