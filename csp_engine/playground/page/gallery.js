// The bundled puzzles by their pictures.

import { byId, element, notify } from "./dom.js";

export function handleGallery(onPick) {
  function tile({ name, title, description }) {
    const src = `help/docs/images/gallery/${name}.svg`;
    const onclick = () => {
      byId("gallery").close();
      onPick(name);
    };
    const image = element("img", { loading: "lazy", alt: "", src });
    return element("button", { onclick, title: description, name }, image, title);
  }

  byId("browse").onclick = async () => {
    if (!byId("shelves").hasChildNodes()) {
      const kinds = await fetch("gallery").then((response) => response.json(), () => null);
      if (!kinds) return notify("The server does not answer. Start `csp serve` again.");
      const shelf = ([kind, puzzles]) =>
        element("section", {}, element("h2", {}, kind), ...puzzles.map(tile));
      byId("shelves").replaceChildren(...Object.entries(kinds).map(shelf));
    }
    byId("gallery").showModal();
  };
  byId("leave").onclick = () => byId("gallery").close();
  byId("filter").oninput = ({ target }) => {
    for (const each of byId("shelves").querySelectorAll("button")) {
      const words = `${each.name} ${each.textContent} ${each.title}`.toLowerCase();
      each.hidden = !words.includes(target.value.trim().toLowerCase());
    }
  };
}
