// Ties the editor, the drafts and the results together.

import { byId, element, notify } from "./dom.js";
import * as drafts from "./drafts.js";
import { Editor } from "./editor.js";
import * as jobs from "./jobs.js";
import { Results, sentence, withdrawVerdict } from "./results.js";
import { Stepper } from "./stepper.js";

const PAUSE_MS = 120;
const NO_ROOM = "The browser cannot store this draft. Download it before you leave the page.";

const shelf = await (await fetch("shelf")).json();
const editor = new Editor(byId("editor"), edited);
const stepper = new Stepper(editor);
let group; // "drafts", "starters" or "bundled"
let puzzle; // a name, a text, and the `generator` that made it, if one did
let generator; // what the Generate button draws on
let results;
let timer;

function find(key) {
  const [, group, name] = key?.match(/^(\w+)\/(.*)$/s) ?? [];
  const found = group === "drafts" ? drafts.find(name) : shelf[group]?.find((p) => p.name === name);
  return found && [group, found];
}

function choose(newGroup, newPuzzle) {
  notify("");
  select(newGroup, newPuzzle);
  editor.load(puzzle);
  byId("title").textContent = "";
  offer(puzzle.generator);
  outdate();
  check();
}

function select(newGroup, newPuzzle) {
  [group, puzzle] = [newGroup, newPuzzle];
  drafts.remember("puzzle", `${group}/${puzzle.name}`);
  document.title = `${puzzle.name} · csp playground`;
  byId("discard").hidden = group !== "drafts";
  if (drafts.hasUnsaved()) notify(NO_ROOM);
  listPuzzles();
}

function listPuzzles() {
  const section = (label, key, names) => {
    const options = names.map((name) => new Option(name, `${key}/${name}`));
    return names.length ? element("optgroup", { label }, ...options) : "";
  };
  byId("puzzles").replaceChildren(
    section("Your drafts", "drafts", drafts.names()),
    section("Start afresh", "starters", shelf.starters.map(({ name }) => name)),
    section("Bundled", "bundled", shelf.bundled.map(({ name }) => name)),
  );
  byId("puzzles").value = `${group}/${puzzle.name}`;
}

function edited() {
  // A draft that another tab has changed meanwhile is not ours to overwrite.
  const isOurs = group === "drafts" && drafts.find(puzzle.name)?.text === puzzle.text;
  const name = group === "bundled" ? `my-${puzzle.name}` : puzzle.name;
  notify("");
  select("drafts", (isOurs ? drafts.save : drafts.add)({ ...puzzle, name, text: editor.text }));
  outdate();
  timer = setTimeout(check, PAUSE_MS);
}

function outdate() {
  clearTimeout(timer);
  jobs.cancel();
  stepper.close();
  withdrawVerdict();
  byId("results").ariaBusy = true;
}

function run(task, { name, text }, listener, options = {}) {
  clearTimeout(timer);
  byId("results").ariaBusy = true;
  jobs.start({ task, name, text, ...options }, (message) => {
    if (message.kind === "done") byId("results").ariaBusy = false;
    listener(message);
  });
}

function check() {
  results = new Results(editor);
  run("check", puzzle, (message) => {
    if (message.kind === "loaded") offer(message.generates ? puzzle : puzzle.generator);
    results.show(message);
  });
}

function offer(source) {
  generator = source && { name: source.name, text: source.text };
  byId("generate").hidden = byId("difficulty").hidden = !generator;
}

function generate() {
  const source = generator;
  const options = { seed: Math.floor(Math.random() * 2 ** 32), difficulty: byId("difficulty").value };
  notify("");
  run("generate", source, (message) => {
    if (message.kind === "generated") {
      const name = source.name.replace(/(-generator)?(\.[^.]*)?$/, ".csp");
      choose("drafts", drafts.add({ name, text: message.text, generator: source }));
    } else if (message.kind !== "done") {
      notify(`Nothing was generated. ${message.text ?? sentence(message)}`);
    } else if (!results.isComplete) {
      check();
    }
  }, options);
}

/** A file that is here already, unchanged, is not added again. */
function adopt({ name, text }) {
  const same = [`bundled/${name}`, `drafts/${name}`].map(find).find((f) => f?.[1].text === text);
  choose(...(same ?? ["drafts", drafts.add({ name, text })]));
}

async function open(file) {
  const body = file.slice(0, shelf.largest + 1);
  const address = `decode?name=${encodeURIComponent(file.name)}`;
  const { text, error } = await fetch(address, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: "the server does not answer" }));
  if (error) notify(`Cannot open ${file.name}: ${error}.`);
  else adopt({ name: file.name, text });
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "application/octet-stream" }));
  element("a", { href, download: puzzle.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const fallback = () => find(`bundled/${shelf.example}`);

byId("puzzles").onchange = ({ target }) => choose(...(find(target.value) ?? fallback()));
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await open(target.files[0]);
  target.value = "";
};
byId("download").onclick = download;
byId("discard").onclick = () => {
  if (!confirm(`Discard the draft ${puzzle.name} for good?`)) return;
  drafts.discard(puzzle.name);
  choose(...fallback());
};
byId("difficulty").append(...shelf.difficulties.map((name) => new Option(name)));
byId("generate").onclick = generate;
byId("steps").onclick = () => {
  // Just after an edit, the button still belongs to the last text.
  if (byId("results").classList.contains("stale")) return;
  stepper.open();
  run("steps", puzzle, (message) => stepper.show(message));
};
byId("close").onclick = () => {
  stepper.close();
  check();
};
addEventListener("storage", listPuzzles);
addEventListener("beforeunload", (event) => drafts.hasUnsaved() && event.preventDefault());

if (shelf.first && drafts.recall("run") !== shelf.run) adopt(shelf.first);
else choose(...(find(drafts.recall("puzzle")) ?? fallback()));
drafts.remember("run", shelf.run);
