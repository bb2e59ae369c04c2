// CodeMirror, with colours from the server and marks from the results.

import {
  Decoration, EditorState, EditorView, Prec, StateEffect, StateField, WidgetType,
  basicSetup, indentWithTab, insertNewline, isolateHistory, keymap,
} from "./codemirror/index.js";
import { element, prose } from "./dom.js";

/** Decorations that follow their text through edits, until they are set anew. */
function layer() {
  const effect = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, change) =>
      change.effects.find((each) => each.is(effect))?.value ?? old.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, set: (ranges) => ({ effects: effect.of(Decoration.set(ranges, true)) }) };
}

const colours = layer();
const marks = layer();

class Remark extends WidgetType {
  constructor(style, text) {
    super();
    Object.assign(this, { style, text });
  }

  eq(other) {
    return this.style === other.style && this.text === other.text;
  }

  toDOM() {
    return element("div", { className: `remark ${this.style}` }, ...prose(this.text));
  }
}

export class Editor {
  #view;
  #extensions;
  #name = "";
  #isColouring = false;

  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      basicSetup,
      keymap.of([indentWithTab]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
      // The text is what was typed: no bracket closes itself, and no line indents itself.
      Prec.high(keymap.of([{ key: "Enter", run: insertNewline }])),
      EditorState.languageData.of(() => [
        { commentTokens: { line: "#" }, closeBrackets: { brackets: [] } },
      ]),
      EditorView.scrollMargins.of(() => ({ bottom: 40 })), // room for a remark under the cursor
      colours.field,
      marks.field,
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        onEdit();
        this.#colour();
      }),
    ];
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Starts a new history, so that undo never brings one puzzle's text into another. */
  load({ name, text }) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.rename(name);
  }

  /** The name's suffix chooses the colours. */
  rename(name) {
    this.#name = name;
    this.#colour();
  }

  replace(text) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.#view.focus();
  }

  /** Each mark has a `style` and a `line`, and may have a `column`, a `length` and a `remark`. */
  mark(list) {
    this.#view.dispatch(marks.set(list.flatMap((mark) => this.#decorations(mark))));
  }

  /** Scrolls the editor alone: on a phone, the page must stay at the results. */
  reveal(number) {
    const { top, bottom } = this.#view.lineBlockAt(this.#line(number).from);
    const scroller = this.#view.scrollDOM;
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  goTo(number) {
    this.#view.dispatch({ selection: { anchor: this.#line(number).from }, scrollIntoView: true });
    this.#view.focus();
  }

  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  #decorations({ style, line: number, column, length, remark }) {
    const line = this.#line(number);
    const found = [Decoration.line({ class: `line-${style}` }).range(line.from)];
    if (column) {
      // The engine counts characters, and JavaScript UTF-16 units.
      const offset = (count) => line.from + [...line.text].slice(0, count).join("").length;
      const [from, to] = [offset(column - 1), offset(column - 1 + Math.max(length, 1))];
      if (from < to) found.push(Decoration.mark({ class: "culprit" }).range(from, to));
    }
    if (remark) {
      const widget = new Remark(style, remark);
      found.push(Decoration.widget({ widget, block: true, side: 1 }).range(line.to));
    }
    return found;
  }

  /** One request at a time, repeated until the text has stood still for it. */
  async #colour() {
    if (this.#isColouring) return;
    this.#isColouring = true;
    try {
      let doc, stretches;
      do {
        doc = this.#view.state.doc;
        const address = `highlight?name=${encodeURIComponent(this.#name)}`;
        stretches = await (await fetch(address, { method: "POST", body: doc.toString() })).json();
      } while (doc !== this.#view.state.doc);
      const ranges = stretches
        .filter(([from, to]) => from < to)
        .map(([from, to, style]) => Decoration.mark({ class: `is-${style}` }).range(from, to));
      this.#view.dispatch(colours.set(ranges));
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // the server has gone, as the results say
    } finally {
      this.#isColouring = false;
    }
  }
}
