// Steps through an explanation or the moves, and marks the clues that each step uses.

import { byId, picture, prose } from "./dom.js";
import { sentence } from "./results.js";

export class Stepper {
  #editor;
  #frames = [];
  #index = 0;
  #ending = "";
  #trouble = "";
  #isDone = false;

  constructor(editor) {
    this.#editor = editor;
    byId("previous").onclick = () => this.#turnTo(this.#index - 1);
    byId("next").onclick = () => this.#turnTo(this.#index + 1);
    byId("slider").oninput = ({ target }) => this.#turnTo(target.valueAsNumber);
    // On the document, so that the keys work wherever a click has left the focus.
    document.addEventListener("keydown", (event) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = event.altKey || event.metaKey || event.target.closest("#editor, input, select");
      if (!change || isTaken || byId("stepper").hidden) return;
      event.preventDefault();
      this.#turnTo(this.#index + change);
    });
  }

  open() {
    this.#frames = [];
    this.#ending = this.#trouble = "";
    this.#isDone = false;
    this.#setOpen(true);
    byId("stepper").style.minHeight = "";
    this.#turnTo(0);
    byId("next").focus();
  }

  close() {
    this.#setOpen(false);
  }

  show(message) {
    if (message.kind === "frame") this.#frames.push(message);
    else if (message.kind === "ending") this.#ending = message.text;
    else if (message.kind === "done") this.#isDone = true;
    else this.#trouble = message.text ?? sentence(message);
    if (this.#frames.length <= 1) this.#turnTo(0);
    else this.#showPosition();
  }

  #setOpen(isOpen) {
    byId("stepper").hidden = !isOpen;
    byId("report").hidden = byId("actions").hidden = isOpen;
  }

  #turnTo(index) {
    this.#index = Math.max(0, Math.min(index, this.#frames.length - 1));
    const waiting = { text: this.#isDone ? "" : "Working…", lines: [] };
    const { text, svg, lines } = this.#frames[this.#index] ?? waiting;
    // A picture has no height until it has loaded, and a shorter page would scroll.
    byId("stepper").style.minHeight = `${byId("stepper").offsetHeight}px`;
    byId("step-text").replaceChildren(...prose(text));
    byId("step-text").scrollTop = 0;
    byId("step-picture").replaceChildren(svg ? picture(svg, "The puzzle after this step") : "");
    this.#editor.mark(lines.map((line) => ({ style: "used", line })));
    if (lines.length) this.#editor.reveal(lines[0]);
    this.#showPosition();
  }

  /** Frame 0 is the start, before any step. */
  #showPosition() {
    const last = Math.max(0, this.#frames.length - 1);
    const isLast = this.#index === last;
    Object.assign(byId("slider"), { max: last, value: this.#index });
    byId("position").textContent = `${this.#index} of ${last}`;
    // Not `disabled`, which would take the keyboard's focus away.
    byId("previous").ariaDisabled = this.#index === 0;
    byId("next").ariaDisabled = isLast;
    byId("ending").className = this.#trouble ? "problem limit" : "";
    byId("ending").replaceChildren(...prose(this.#trouble || (isLast ? this.#ending : "")));
  }
}
