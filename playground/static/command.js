// The fields in which a person fills in a slash command.

import { element } from "./dom.js";
import { complain, isDm, state } from "./state.js";

const [TEXT, INTEGER, BOOLEAN, CHANNEL, ROLE, FILE] = [3, 4, 5, 7, 8, 11];
const LONGEST_TEXT = 6000;

// Whether a person who types on after the command's name loses nothing by landing in its first field.
export const takesTypedText = ({ options: [first] }) => first?.type === TEXT && !first.choices;

export class CommandForm {
  #command = null;
  #fields = [];
  #misfit = ""; // why a typed value was left out

  // `onTyping` is told what is in a field that the bot completes, and nothing for any other field.
  constructor(root, onTyping) {
    this.root = root;
    this.onTyping = onTyping;
  }

  // `typed` is what followed the command's name.
  open(command, typed = "") {
    this.#command = command;
    this.#misfit = "";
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
    this.#fields[0]?.focus();
    if (typed && this.#fields.length) this.#fill(0, typed);
  }

  // Moves what was typed as "period: 7 days by: day" to the fields that it names. False if a value
  // does not fit its field, and then the person has been told.
  sortTyped() {
    this.#fields.forEach((field, index) => field.type === "text" && this.#fill(index, field.value));
    const misfit = this.#misfit;
    this.#misfit = "";
    if (misfit) complain(misfit);
    return !misfit;
  }

  // Only a text that begins with an option's name is divided, so a question may contain "agent:".
  #fill(index, text) {
    const names = this.#command.options.map(({ name }) => name);
    const [before, ...parts] = text.split(new RegExp(`(?<!\\S)(${names.join("|")}):`, "i"));
    if (before.trim() || !parts.length) return this.#set(index, text);
    this.#set(index, "");
    for (let at = 0; at < parts.length; at += 2) {
      this.#set(names.indexOf(parts[at].toLowerCase()), parts[at + 1].trim());
    }
  }

  #set(index, text) {
    const field = this.#fields[index];
    const isNamed = ({ label }) => label.toLowerCase() === text.toLowerCase();
    if (field.options) field.selectedIndex = [...field.options].findIndex(isNamed);
    else if (field.type !== "file") field.value = text;
    if (text && !field.value) this.#misfit = `"${text}" is not a value for ${this.#command.options[index].name}.`;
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
