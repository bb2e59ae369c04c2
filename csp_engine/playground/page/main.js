// Ties the editor, the drafts and the results together.

import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import * as drafts from "./drafts.js";
import { Editor } from "./editor.js";
import * as errands from "./errands.js";
import { handleFiles } from "./files.js";
import { handleGallery } from "./gallery.js";
import * as jobs from "./jobs.js";
import { Results, withdrawVerdict } from "./results.js";
import * as served from "./served.js";
import { Stepper } from "./stepper.js";

const PAUSE_MS = 120;

const shelf = await (await fetch("shelf")).json();
const editor = new Editor(byId("editor"), edited);
const stepper = new Stepper(editor);
const desk = new Desk(shelf, chosen);
let generator; // what the Generate button draws on
let results;
let timer;

function chosen() {
  editor.load(desk.puzzle);
  served.compare(shelf.first, desk, editor);
  byId("title").textContent = "";
  offer(desk.puzzle.generator);
  outdate();
  check();
}

function edited() {
  desk.amend({ text: editor.text });
  outdate();
  timer = setTimeout(check, PAUSE_MS);
}

function rename(name) {
  if (!desk.rename(name)) return;
  editor.rename(desk.puzzle.name);
  outdate();
  check();
}

function outdate() {
  clearTimeout(timer);
  jobs.cancel();
  errands.dismiss();
  stepper.close();
  withdrawVerdict();
  byId("results").ariaBusy = true;
}

function run(task, { name, text }, listener, options = {}) {
  clearTimeout(timer);
  byId("results").ariaBusy = true;
  jobs.start({ task, name, text, others: drafts.mentioned(text), ...options }, (message) => {
    if (message.kind === "done") byId("results").ariaBusy = false;
    listener(message);
  });
}

function check() {
  const { puzzle } = desk;
  results = new Results(editor, rename);
  run("check", puzzle, (message) => {
    if (message.kind === "loaded") offer(message.generates ? puzzle : puzzle.generator);
    results.show(message);
  });
}

/** Runs a button's job in place of the check, which starts again if it was cut short. */
function errand(task, puzzle, [doing, failure], options, listener) {
  const resume = () => {
    if (results.isComplete && !isStale()) byId("results").ariaBusy = false;
    else check();
  };
  const show = errands.watch(doing, failure, () => {
    jobs.cancel();
    errands.dismiss();
    resume();
  });
  run(task, puzzle, (message) => {
    show(message);
    if (message.kind === "done") resume();
    else listener?.(message);
  }, options);
}

function offer(source) {
  generator = source && { name: source.name, text: source.text };
  byId("generate").hidden = byId("difficulty").hidden = !generator;
}

function generate() {
  const source = generator;
  const options = { seed: Math.floor(Math.random() * 2 ** 32), difficulty: byId("difficulty").value };
  errand("generate", source, ["Generating", "Nothing was generated."], options, ({ kind, text }) => {
    const name = source.name.replace(/(-generator)?(\.[^.]*)?$/, ".csp");
    if (kind === "generated") desk.choose("drafts", drafts.add({ name, text, generator: source }));
  });
}

/** Into an empty text it comes as an edit, so that undo still brings back what was cleared. */
function start(name) {
  const starter = shelf.starters.find((each) => each.name === name);
  if (editor.text.trim()) return desk.choose("starters", starter);
  const yaml = /\.ya?ml$/i;
  if (yaml.test(desk.puzzle.name)) rename(drafts.freeName(desk.puzzle.name.replace(yaml, ".csp")));
  editor.replace(starter.text);
}

/** Just after an edit, the results and their buttons still belong to the last text. */
const isStale = () => byId("results").classList.contains("stale");

handleFiles(desk, shelf.largest);
handleGallery((stem) => desk.choose("bundled", shelf.bundled.find((p) => p.name.startsWith(`${stem}.`))));
byId("rename").onclick = () => rename(prompt("Rename the draft to:", desk.puzzle.name));
byId("discard").onclick = () => desk.discard();
byId("difficulty").append(...shelf.difficulties.map((name) => new Option(name)));
byId("generate").onclick = generate;
byId("link").onclick = () => errand("link", desk.puzzle, ["Making the link", "No link."]);
byId("print").onclick = () => errand("print", desk.puzzle, ["Setting the pages", "No PDF."]);
byId("play").onclick = () => errand("play", desk.puzzle, ["Making the page", "No page."]);
for (const each of byId("invitation").querySelectorAll("button")) {
  each.onclick = () => start(each.dataset.starter);
}
byId("steps").onclick = () => {
  if (isStale()) return;
  errands.dismiss();
  stepper.open();
  run("steps", desk.puzzle, (message) => stepper.show(message));
};
byId("close").onclick = () => {
  stepper.close();
  check();
};

if (shelf.first) served.catchUp(shelf.first);
if (shelf.first && drafts.recall("run") !== shelf.run) served.open(shelf.first, desk);
else desk.chooseKey(drafts.recall("puzzle"));
drafts.remember("run", shelf.run);
