// The list above the box, of members after "@" and of commands after "/".

import { element } from "./dom.js";

export class Completions {
  #offers = []; // each has the nodes that it is `shown` as, and what `take`s it
  #chosen = 0;

  constructor(list) {
    this.list = list;
  }

  offer(offers) {
    this.#offers = offers;
    this.#chosen = 0;
    this.#draw();
  }

  // True if the key was the list's to deal with.
  press(key) {
    const count = this.#offers.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!count) return false;
    if (step) {
      this.#chosen = (this.#chosen + step + count) % count;
      this.#draw();
    } else if (key === "Tab" || key === "Enter") {
      this.#offers[this.#chosen].take();
    } else if (key === "Escape") {
      this.offer([]);
    } else {
      return false;
    }
    return true;
  }

  #draw() {
    const options = this.#offers.map(({ shown, take }, index) => {
      const onmousedown = (event) => {
        event.preventDefault(); // the box keeps the focus
        take();
      };
      return element("li", { role: "option", ariaSelected: index === this.#chosen, onmousedown }, shown);
    });
    this.list.replaceChildren(...options);
    this.list.hidden = !options.length;
    options[this.#chosen]?.scrollIntoView({ block: "nearest" });
  }
}
