// The box that a person types in, with @-completion, replying and editing.

import { avatar, element } from "./dom.js";
import { plain, state, wish } from "./state.js";

export class Composer {
  #target = null; // the message being replied to or edited
  #offered = [];
  #chosen = 0;

  constructor(form, pane) {
    this.pane = pane;
    this.box = form.querySelector("textarea");
    this.list = form.querySelector(".completions");
    this.context = form.querySelector(".context");
    this.context.querySelector("button").onclick = () => this.cancel();
    this.box.oninput = () => this.#changed();
    this.box.onkeydown = (event) => this.#press(event);
    this.box.onblur = () => (this.list.hidden = true);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  replyTo(message) {
    this.#aim({ type: "say", message: message.id }, `Replying to ${message.author.username}`);
  }

  edit(message) {
    this.#aim({ type: "edit", message: message.id }, "Editing your message");
    this.write(plain(message.content));
  }

  cancel() {
    if (this.#target?.type === "edit") this.write("");
    this.#target = null;
    this.context.hidden = true;
  }

  write(text) {
    this.box.value = text;
    this.#changed();
  }

  #aim(target, label) {
    this.cancel();
    this.#target = target;
    this.context.querySelector("span").textContent = label;
    this.context.hidden = false;
    this.box.focus();
  }

  #send() {
    const text = this.box.value.trim();
    const { type = "say", message } = this.#target ?? {};
    if (text && wish(type, { channel: this.pane.channelId, text, message })) {
      this.cancel();
      this.write("");
      this.pane.scrollToEnd();
    }
  }

  #press(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const completing = !this.list.hidden;
    if (completing && step) {
      this.#chosen = (this.#chosen + step + this.#offered.length) % this.#offered.length;
      this.#offer();
    } else if (completing && (event.key === "Tab" || event.key === "Enter")) {
      this.#complete(this.#offered[this.#chosen]);
    } else if (event.key === "Escape") {
      completing ? (this.list.hidden = true) : this.cancel();
    } else if (event.key === "Enter" && !event.shiftKey) {
      this.#send();
    } else {
      return;
    }
    event.preventDefault();
  }

  // The @name that is being typed, up to the caret.
  #partial() {
    return this.box.value.slice(0, this.box.selectionStart).match(/(?<!\S)@[\w-]*$/)?.[0];
  }

  #changed() {
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight}px`;
    const partial = this.#partial()?.slice(1).toLowerCase();
    const fits = (user) => user.id !== state.me && user.name.toLowerCase().startsWith(partial);
    this.#offered = partial === undefined ? [] : [...state.users.values()].filter(fits);
    this.#offered.sort((a, b) => b.online - a.online || a.name.localeCompare(b.name));
    this.#chosen = 0;
    this.#offer();
  }

  #offer() {
    const options = this.#offered.map((user, index) => {
      const onmousedown = (event) => {
        event.preventDefault(); // the box keeps the focus
        this.#complete(user);
      };
      const properties = { role: "option", ariaSelected: index === this.#chosen, onmousedown };
      const about = element("span.subtext", {}, user.about);
      return element("li", properties, avatar(user.name), element("b", {}, user.name), about);
    });
    this.list.replaceChildren(...options);
    this.list.hidden = !options.length;
    options[this.#chosen]?.scrollIntoView({ block: "nearest" });
  }

  #complete(user) {
    const end = this.box.selectionStart;
    this.box.setRangeText(`@${user.name} `, end - (this.#partial()?.length ?? 0), end, "end");
    this.#changed();
  }
}
