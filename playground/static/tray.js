// The files that wait to go with the next message: picked, pasted or dropped.

import { button } from "./dom.js";
import { keepFiles } from "./drafts.js";
import { complain } from "./state.js";

const LARGEST_FILE = 10 * 2 ** 20;
const MOST_FILES = 10;

export class Tray {
  files = [];

  constructor(pane) {
    this.pane = pane;
    this.root = pane.part(".tray");
    this.box = pane.part("textarea");
    const picker = pane.part(".picker");
    pane.part(".attach").onclick = () => picker.click();
    picker.onchange = () => {
      this.#add(picker.files);
      picker.value = "";
    };
    this.box.onpaste = (event) => this.#take(event, event.clipboardData);
    pane.root.ondragover = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      pane.root.classList.add("dropping");
    };
    pane.root.ondragleave = () => pane.root.classList.remove("dropping");
    pane.root.ondrop = (event) => {
      pane.root.classList.remove("dropping");
      this.#take(event, event.dataTransfer);
    };
  }

  hold(files) {
    this.files = files;
    keepFiles(this.pane.channelId, files);
    const chip = (file) =>
      button("", "Remove this file", () => this.hold(files.filter((other) => other !== file)), `${file.name} ✕`);
    this.root.replaceChildren(...files.map(chip));
    this.root.hidden = !files.length;
  }

  #take(event, { files }) {
    if (!files.length) return;
    event.preventDefault();
    this.#add(files);
  }

  #add(files) {
    for (const file of files) {
      if (file.size > LARGEST_FILE) complain(`${file.name} is larger than Discord's limit of 10 MiB.`);
      else if (this.files.length >= MOST_FILES) complain(`A message can have ${MOST_FILES} files at most.`);
      else this.hold([...this.files, file]);
    }
    this.box.focus();
  }
}
