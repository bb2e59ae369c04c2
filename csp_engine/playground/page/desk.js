// The puzzle at hand, and what becomes of its draft. No text that the user has not seen is lost.

import { byId, element, notify } from "./dom.js";
import * as drafts from "./drafts.js";

const NO_ROOM = "The browser cannot store this draft. Download it before you leave the page.";
const SUFFIX = /\.(csp|ya?ml)$/i;
const CATCH_UP_MS = 100; // a dialog keeps the news from other tabs waiting

export class Desk {
  group; // "drafts", "starters" or "bundled"
  puzzle; // a name and a text, with the `generator` that made it or the `origin` that it copies
  #shelf;
  #onChoose;

  constructor(shelf, onChoose) {
    this.#shelf = shelf;
    this.#onChoose = onChoose;
    byId("puzzles").onchange = ({ target }) => this.chooseKey(target.value);
    addEventListener("storage", () => this.#list());
    addEventListener("beforeunload", (event) => drafts.hasUnsaved() && event.preventDefault());
  }

  choose(group, puzzle) {
    notify("");
    this.#select(group, puzzle);
    this.#onChoose();
  }

  /** As in `bundled/sudoku.csp`. For one that has gone, the example is chosen. */
  chooseKey(key) {
    this.choose(...(this.#find(key) ?? this.#find(`bundled/${this.#shelf.example}`)));
  }

  /** A file that is here already, unchanged, is not added again. */
  adopt({ name, text, origin }) {
    const named = [`bundled/${name}`, `drafts/${name}`].map((key) => this.#find(key));
    const isSame = (found) => found?.[1].text === text && !(origin && found[1].origin);
    const [group, same] = named.find(isSame) ?? ["drafts"];
    const puzzle = same ? { origin, ...same } : drafts.add({ name, text, origin });
    this.choose(group, group === "drafts" ? drafts.save(puzzle) : puzzle);
  }

  /** Stores a change. A draft that another tab has changed meanwhile is not ours to overwrite. */
  amend(change) {
    const name = this.group === "bundled" ? `my-${this.puzzle.name}` : this.puzzle.name;
    const store = this.#isOurs() ? drafts.save : drafts.add;
    const stored = store({ ...this.puzzle, name, ...change });
    const isFork = this.group === "drafts" && stored.name !== name;
    if (isFork) notify(`Another tab has changed ${name}, so your edits go on in ${stored.name}.`);
    else if (byId("notice").textContent === NO_ROOM) notify("");
    this.#select("drafts", stored);
  }

  /** Gives whether it was renamed. Without a suffix, the name keeps the present one. */
  rename(wanted) {
    const old = this.puzzle.name;
    const stem = wanted?.trim().replace(/[/\\]/g, "-");
    const name = SUFFIX.test(stem) ? stem : stem + (old.match(SUFFIX)?.[0] ?? "");
    if (!stem || name === old) return false;
    if (drafts.find(name)) {
      notify(`There is a draft called ${name} already. Choose another name.`);
      return false;
    }
    const wasOurs = this.#isOurs();
    const renamed = (wasOurs ? drafts.save : drafts.add)({ ...this.puzzle, name });
    if (wasOurs && !drafts.hasUnsaved()) drafts.discard(old);
    notify("");
    this.#select("drafts", renamed);
    return true;
  }

  async discard() {
    const { name } = this.puzzle;
    if (this.#showNewer() || !confirm(`Discard the draft ${name} for good?`)) return;
    await new Promise((resume) => setTimeout(resume, CATCH_UP_MS));
    if (this.puzzle.name !== name || this.#showNewer()) return;
    drafts.discard(name);
    this.chooseKey(null);
  }

  #showNewer() {
    const stored = drafts.find(this.puzzle.name);
    if (!stored || this.#isOurs()) return false;
    this.choose("drafts", stored);
    notify("Another tab has changed this draft, so it was not discarded. This is its newer text.");
    return true;
  }

  #isOurs() {
    return this.group === "drafts" && drafts.find(this.puzzle.name)?.text === this.puzzle.text;
  }

  #find(key) {
    const [, group, name] = key?.match(/^(\w+)\/(.*)$/s) ?? [];
    const isIt = (puzzle) => puzzle.name === name;
    const found = group === "drafts" ? drafts.find(name) : this.#shelf[group]?.find(isIt);
    return found && [group, found];
  }

  #select(group, puzzle) {
    Object.assign(this, { group, puzzle });
    drafts.remember("puzzle", `${group}/${puzzle.name}`);
    document.title = `${puzzle.name} · csp playground`;
    byId("discard").hidden = byId("rename").hidden = group !== "drafts";
    if (drafts.hasUnsaved()) notify(NO_ROOM);
    this.#list();
  }

  #list() {
    const section = (label, key, names) => {
      const options = names.map((name) => new Option(name, `${key}/${name}`));
      return names.length ? element("optgroup", { label }, ...options) : "";
    };
    byId("puzzles").replaceChildren(
      section("Your drafts", "drafts", drafts.names()),
      section("Start afresh", "starters", this.#shelf.starters.map(({ name }) => name)),
      section("Bundled", "bundled", this.#shelf.bundled.map(({ name }) => name)),
    );
    byId("puzzles").value = `${this.group}/${this.puzzle.name}`;
  }
}
