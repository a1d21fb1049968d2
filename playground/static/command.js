// The fields in which a person fills in a slash command.

import { element } from "./dom.js";
import { isDm, state } from "./state.js";

const [TEXT, INTEGER, BOOLEAN, CHANNEL, ROLE, FILE] = [3, 4, 5, 7, 8, 11];
const LONGEST_TEXT = 6000;

export class CommandForm {
  #command = null;
  #fields = [];

  // `onTyping` is told what is in a field that the bot completes, and nothing for any other field.
  constructor(root, onTyping) {
    this.root = root;
    this.onTyping = onTyping;
  }

  // `typed` is what followed the command's name, and goes in the first field.
  open(command, typed = "") {
    this.#command = command;
    const hint = element("span.subtext", {}, command.description);
    this.#fields = command.options.map((option) => {
      const oninput = ({ target }) => {
        const { name, application_id: bot } = command;
        this.onTyping(option.autocomplete && { name, bot, option: option.name, typed: target.value });
      };
      const onfocus = (event) => {
        hint.textContent = option.description + (option.required ? "" : " (optional)");
        oninput(event);
      };
      return Object.assign(field(option), { required: Boolean(option.required), onfocus, oninput });
    });
    const labels = command.options.map(({ name }, index) =>
      element("label", {}, element("span", {}, name), this.#fields[index]),
    );
    this.root.replaceChildren(element("b", {}, `/${command.name}`), ...labels, hint);
    if (typed && this.#fields.length && this.#fields[0].type !== "file") this.#fields[0].value = typed;
    this.#fields[0]?.focus();
  }

  close() {
    this.root.replaceChildren();
  }

  // That option's field, if the person is still typing in it.
  focused(name, option) {
    const field = this.#fields[this.#command?.options.findIndex((each) => each.name === option)];
    return this.#command?.name === name && field === document.activeElement ? field : null;
  }

  read() {
    const { name, application_id: bot, options } = this.#command;
    const given = options.flatMap(({ name, type }, index) => {
      const value = type !== FILE && this.#fields[index].value.trim();
      return value ? [[name, type === INTEGER ? Number(value) : type === BOOLEAN ? value === "true" : value]] : [];
    });
    return { name, bot, arguments: Object.fromEntries(given) };
  }

  // The chosen files, by the name of their option.
  files() {
    const chosen = this.#command.options.map(({ name }, index) => [name, this.#fields[index].files?.[0]]);
    return Object.fromEntries(chosen.filter(([, file]) => file));
  }
}

function field(option) {
  const choices = choicesFor(option);
  if (choices) {
    const all = [{ name: "", value: "" }, ...choices];
    return element("select", {}, all.map(({ name, value }) => element("option", { value }, name)));
  }
  if (option.type === FILE) return element("input", { type: "file" });
  if (option.type !== TEXT) return element("input", { type: "number" });
  return element("input", { type: "text", maxLength: LONGEST_TEXT, autocomplete: "off" });
}

function choicesFor({ type, choices }) {
  const named = (sign, items) => items.map(({ id, name }) => ({ name: sign + name, value: id }));
  if (type === CHANNEL) return named("#", [...state.channels.values()].filter((channel) => !isDm(channel)));
  if (type === ROLE) return named("@", [...state.roles.values()]);
  if (type === BOOLEAN) return [{ name: "True", value: true }, { name: "False", value: false }];
  return choices;
}
