// Files come in by the Open button or by a drop, and go out by Download.

import { byId, element, notify } from "./dom.js";

export function handleFiles(desk, largest) {
  async function open(files) {
    const troubles = [];
    for (const file of files) {
      if (/\.(py|mzn|dzn|fzn)$/i.test(file.name)) {
        troubles.push(`Cannot open ${file.name}: the playground takes only text and YAML puzzles.`);
        continue;
      }
      const address = `decode?name=${encodeURIComponent(file.name)}`;
      const { text, error } = await fetch(address, { method: "POST", body: file.slice(0, largest + 1) })
        .then((response) => response.json())
        .catch(() => ({ error: "it cannot be read, or the server does not answer" }));
      if (error) troubles.push(`Cannot open ${file.name}: ${error}.`);
      else desk.adopt({ name: file.name, text });
    }
    if (troubles.length) notify(troubles.join(" "));
  }

  function takeDrop(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would splice it into the text
    if (event.type === "drop") open([...event.dataTransfer.files]);
  }

  addEventListener("dragover", takeDrop, { capture: true });
  addEventListener("drop", takeDrop, { capture: true });
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await open([...target.files]);
    target.value = "";
  };
  byId("download").onclick = () => {
    const { name, text } = desk.puzzle;
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
