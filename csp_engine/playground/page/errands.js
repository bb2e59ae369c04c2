// The bar that shows a button's job while it runs, and then what it made.

import { announce, button, byId, element } from "./dom.js";
import { sentence } from "./results.js";

let clock;

export function dismiss() {
  clearInterval(clock);
  byId("errand").className = "";
  announce("errand", "");
}

/** Gives the job's listener. `failure` opens the sentence that says why nothing was made. */
export function watch(doing, failure, onStop) {
  const started = Date.now();
  let detail = "";
  const tick = () => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    byId("errand").firstChild.textContent = `${doing}${detail}, ${seconds} s`;
  };
  dismiss();
  announce("errand", doing, element("progress", {}), button("Stop", onStop));
  clock = setInterval(tick, 200);
  return (message) => {
    if (message.kind === "progress") detail = `: ${message.text}`;
    if (["progress", "done"].includes(message.kind)) return;
    dismiss();
    if (message.kind === "link") showLink(message);
    else if (message.kind === "file") showFile(message);
    else if (message.kind !== "generated") {
      announce("errand", `${failure} ${message.text ?? `${capital(sentence(message))}.`}`);
      byId("errand").className = "problem";
    }
  };
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);

function showLink({ url }) {
  const field = element("input", { value: url, readOnly: true, ariaLabel: "The link" });
  const copy = button("Copy", async () => {
    field.select();
    copy.textContent = await navigator.clipboard.writeText(url).then(() => "Copied", () => "Copy");
  });
  announce("errand", "Link", field, copy);
  field.select();
}

function showFile({ name, address: href }) {
  const open = element("a", { href, target: "_blank" }, "Open it");
  announce("errand", `${name} is ready.`, open, element("a", { href, download: name }, "Save it"));
}
