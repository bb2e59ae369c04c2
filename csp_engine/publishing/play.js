// The page that `csp play` writes. Users' text enters it only as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const SIZES = { cell: 44, edge: 20, box: 20 };
const MOST_TO_CYCLE = 3;
const TYPING_MS = 900;

const slots = data.slots.map(([kind, name, x, y, place, answer, isNeeded]) => {
  const choices = data.choices[place].map(([name, art, isBlank]) => ({ name, art, isBlank }));
  const blank = choices.findIndex((choice) => choice.isBlank);
  // A board's marks come before its cross; in a logic grid the cross is the common one.
  const order = [...choices.keys()].sort((a, b) => kind !== "box" && (a === blank) - (b === blank));
  const isTyped = choices.length > MOST_TO_CYCLE || choices.every((each) => each.art === null);
  return { kind, name, x, y, choices, answer, isNeeded, blank, cycle: [null, ...order], isTyped };
});
const board = byId("board");
const entries = board.querySelector(".entries");
const light = drawn("g", { class: "light" });
const overlay = drawn("g");
entries.parentNode.prepend(light);
entries.parentNode.append(overlay);

const empty = () => ({ values: slots.map(() => null), marks: slots.map(() => []) });
let state = recalled() ?? empty();
let past = [];
let future = [];
let cursor = null;
let stroke = null; // what a drag enters
let typed = { text: "", time: 0 };
const hinted = new Set();

// Progress

function recalled() {
  try {
    const saved = JSON.parse(localStorage.getItem(data.key));
    return saved.values.length === slots.length && saved.marks.length === slots.length ? saved : null;
  } catch {
    return null;
  }
}

function change(next, isNewStep = true) {
  if (isNewStep) [past, future] = [[...past, state], []];
  state = next;
  show();
  try {
    localStorage.setItem(data.key, JSON.stringify(state));
  } catch {
    if (!isSolved()) say("This browser will not keep your progress.");
  }
}

function enter(at, value, isNewStep = true) {
  const marks = value === null && state.values[at] === null ? state.marks.with(at, []) : state.marks;
  change({ values: state.values.with(at, value), marks }, isNewStep);
}

function choose(value, isNewStep = true) {
  if (cursor === null) return say("First choose a cell.");
  if (value === null || byId("pencil").ariaPressed !== "true") return enter(cursor, value, isNewStep);
  const own = state.marks[cursor];
  const marks = own.includes(value) ? own.filter((each) => each !== value) : [...own, value];
  marks.sort((a, b) => a - b);
  change({ values: state.values.with(cursor, null), marks: state.marks.with(cursor, marks) }, isNewStep);
}

function turn(at, way) {
  const { cycle } = slots[at];
  enter(at, cycle.at((cycle.indexOf(state.values[at]) + way) % cycle.length));
}

function travel(from, to) {
  if (!from.length) return;
  to.push(state);
  change(from.pop(), false);
}

// Checks and hints

const isWrong = (at) => state.values[at] !== null && state.values[at] !== slots[at].answer;
const isOwed = (at, value) =>
  slots[at].isNeeded && value !== slots[at].blank && state.values[at] !== value;
const mistakes = () => [...slots.keys()].filter(isWrong);
const isSolved = () => slots.every((slot, at) => !isWrong(at) && !isOwed(at, slot.answer));

function check() {
  const wrong = mistakes();
  show({ wrong });
  if (isSolved()) return;
  const count = wrong.length === 1 ? "One entry is" : `${wrong.length} entries are`;
  say(wrong.length ? `${count} wrong.` : "All is right so far.");
}

/** The first step with an entry still to make; but first what leads to it and is not yet seen. */
function nextStep() {
  const { steps } = data;
  const isMade = ({ entries, changed }) =>
    entries.length
      ? entries.every(([at, value]) => state.values[at] === value)
      : changed.every((at) => state.values[at] !== null);
  const goal = steps.findIndex(({ entries }) => entries.some(([at, value]) => isOwed(at, value)));
  const unseen = new Set([goal]);
  for (const at of unseen) {
    for (const need of steps[at].needs) {
      const step = steps[need];
      const isDone = step.entries.some(([k, value]) => value !== slots[k].blank && slots[k].isNeeded);
      if (!hinted.has(need) && !isDone && !isMade(step)) unseen.add(need);
    }
  }
  return Math.min(...unseen);
}

function hint() {
  if (mistakes().length || isSolved()) return check();
  const at = nextStep();
  hinted.add(at);
  show(data.steps[at]);
  say(data.steps[at].text);
}

// Drawing

function drawn(tag, attributes = {}, text = "") {
  const made = document.createElementNS(board.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function square(at, name) {
  const { kind, x, y } = slots[at];
  const size = SIZES[kind] - 2;
  return drawn("rect", { class: name, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function pencilMarks({ choices }, marks) {
  const isFew = choices.length <= 9 && choices.every(({ name }) => name.length === 1);
  const across = isFew ? 3 : 2;
  return marks.slice(0, 3 * across).map((value, k) => {
    const place = isFew ? value : k;
    const x = ((place % across) - (across - 1) / 2) * (isFew ? 12 : 20);
    const y = Math.floor(place / across) * 10.5 - 2;
    return drawn("text", { class: "pencil", x, y, "font-size": 10.5 }, choices[value].name.slice(0, 3));
  });
}

function entry(slot, at) {
  const group = drawn("g", { transform: `translate(${slot.x} ${slot.y})` });
  const { name, art } = slot.choices[state.values[at]] ?? {};
  if (name === undefined) group.append(...pencilMarks(slot, state.marks[at]));
  else if (art === null) group.append(drawn("text", { y: 8, "font-size": Math.min(22, 60 / name.length) }, name));
  else if (art === "") group.append(drawn("path", { class: "blank", d: "M-3-3l6 6m0-6l-6 6" }));
  else group.innerHTML = art;
  return group;
}

function show({ used = [], changed = [], wrong = [] } = {}) {
  entries.replaceChildren(...slots.map(entry));
  light.replaceChildren(...used.map((at) => square(at, "used")), ...changed.map((at) => square(at, "changed")));
  overlay.replaceChildren(...wrong.map((at) => square(at, "wrong")));
  const isDone = isSolved();
  if (cursor !== null && !isDone) overlay.append(square(cursor, "cursor"));
  if (cursor !== null) {
    const { name, choices } = slots[cursor];
    byId("place").textContent = `${name}: ${choices[state.values[cursor]]?.name ?? "open"}`;
  }
  say(isDone ? ["Solved!", ...data.answers].join(" ") : "");
  byId("message").className = isDone ? "solved" : "";
  byId("solution").innerHTML = isDone ? data.solved : "";
}

function say(text) {
  byId("message").textContent = text;
}

// Input

/** The slot under the pointer. A drag must come closer, so that it takes no edge that it crosses. */
function slotAt({ clientX, clientY }, reach) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(entries.getScreenCTM().inverse());
  const gaps = slots.map((slot) => {
    const [dx, dy] = [Math.abs(slot.x - x), Math.abs(slot.y - y)];
    return slot.kind === "edge" ? (dx + dy) / 22 : (2 * Math.max(dx, dy)) / SIZES[slot.kind];
  });
  const least = Math.min(...gaps);
  return least <= reach ? gaps.indexOf(least) : null;
}

function press(event) {
  const at = slotAt(event, 1);
  board.focus({ preventScroll: true });
  stroke = null;
  typed.text = "";
  if (at === null) return;
  cursor = at;
  if (slots[at].isTyped) return show();
  turn(at, event.button === 2 ? -1 : 1);
  stroke = slots[at].kind === "box" ? null : { at, value: state.values[at] };
}

function drag(event) {
  const at = stroke && event.buttons ? slotAt(event, slots[stroke.at].kind === "edge" ? 0.5 : 0.9) : null;
  if (at === null || at === stroke.at || slots[at].kind !== slots[stroke.at].kind) return;
  if (!slots[at].cycle.includes(stroke.value)) return;
  stroke.at = cursor = at;
  enter(at, stroke.value, false);
}

/** To the nearest slot in that direction. Edges lie in a zigzag, so a diagonal counts too. */
function move([dx, dy]) {
  const from = slots[cursor ?? 0];
  const costs = slots.map(({ x, y }) => {
    const [ahead, aside] = [(x - from.x) * dx + (y - from.y) * dy, Math.abs((x - from.x) * dy + (y - from.y) * dx)];
    const isZigzag = from.kind === "edge" && aside <= ahead && dy !== 0;
    return ahead <= 0 ? Infinity : ahead + aside * (isZigzag ? 0.5 : 20);
  });
  const least = Math.min(...costs);
  cursor = cursor === null ? 0 : least < Infinity ? costs.indexOf(least) : cursor;
  typed.text = "";
  show();
}

/** Keys in quick succession make one value, if there is such a one. */
function type(key, time) {
  const find = (text) => slots[cursor].choices.findIndex(({ name }) => name.toLowerCase() === text);
  const longer = typed.text + key;
  const goesOn = typed.text !== "" && time - typed.time < TYPING_MS && find(longer) >= 0;
  if (goesOn && typed.wasEntered) state = past.at(-1);
  const text = goesOn ? longer : key;
  const initials = slots[cursor].choices.map(({ name }) => (/^\d/.test(name) ? "" : name[0]?.toLowerCase()));
  const value = find(text) >= 0 ? find(text) : initials.indexOf(key);
  if (value >= 0) choose(value, !(goesOn && typed.wasEntered));
  typed = { text, time, wasEntered: value >= 0 };
}

function togglePencil() {
  byId("pencil").ariaPressed = byId("pencil").ariaPressed !== "true";
}

function key(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const name = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (name !== "z" && name !== "y") return;
    if (name === "z" && !event.shiftKey) travel(past, future);
    else travel(future, past);
  } else if (way) move(way);
  else if (event.altKey || cursor === null) return;
  else if (name === "backspace" || name === "delete") choose(null);
  else if (name === " " || name === "enter") {
    if (event.target !== board) return;
    if (slots[cursor].isTyped) togglePencil();
    else turn(cursor, event.shiftKey ? -1 : 1);
  } else if (name.length === 1) type(name, event.timeStamp);
  else return;
  event.preventDefault();
}

function addKeys() {
  const names = new Set(slots.filter((slot) => slot.isTyped).flatMap(({ choices }) => choices.map(({ name }) => name)));
  for (const name of names.size ? [...names, null] : []) {
    const button = Object.assign(document.createElement("button"), { textContent: name ?? "Erase" });
    button.onclick = () => {
      const value = slots[cursor]?.choices.findIndex((choice) => choice.name === name);
      if (name === null || value !== -1) choose(name === null ? null : value);
    };
    byId("keys").append(button);
  }
  byId("keys").hidden = byId("pencil").hidden = !names.size;
  return names.size > 0;
}

const isGrid = slots[0].kind === "box";
const hasKeys = addKeys();
const isDrawing = !isGrid && slots.some((slot) => !slot.isTyped);
board.className = isGrid ? "staircase" : isDrawing ? "drawing" : "";
byId("help").textContent = [
  isGrid && "Click a box for a cross, and again for a tick. Tick all the pairs in the top blocks.",
  isDrawing && "Click or drag to mark, and again for a cross. Crosses are only notes.",
  hasKeys && "Choose a cell, and type or press a value. Space switches to pencil marks and back.",
  `The arrow keys move${hasKeys ? "" : ", and Space marks"}. Click a clue to strike it off.`,
].filter(Boolean).join(" ");
// Where a finger may be scrolling, only a finished tap counts.
board.addEventListener(isDrawing ? "pointerdown" : "click", press);
board.addEventListener("pointermove", drag);
board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (!isDrawing) press(event);
});
addEventListener("keydown", key);
byId("clues").onclick = ({ target }) => target.closest("li")?.classList.toggle("done");
byId("pencil").onclick = togglePencil;
byId("undo").onclick = () => travel(past, future);
byId("redo").onclick = () => travel(future, past);
byId("check").onclick = check;
byId("hint").onclick = hint;
byId("clear").onclick = () => {
  hinted.clear();
  change(empty());
};
show();
