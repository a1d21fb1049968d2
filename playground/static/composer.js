// Where a person writes, replies or edits. It has three modes: text, a command, and voice.

import { CommandForm, takesTypedText } from "./command.js";
import { Completions } from "./completions.js";
import { avatar, element } from "./dom.js";
import { keepText, keptFiles, keptText } from "./drafts.js";
import { Recorder } from "./recorder.js";
import { complain, isDm, members, plain, state, upload, wish } from "./state.js";
import { Tray } from "./tray.js";

export class Composer {
  #target = null; // the message being replied to or edited
  #commands = [];
  #recorder = new Recorder();

  constructor(form, pane) {
    this.pane = pane;
    this.form = form;
    this.box = pane.part("textarea");
    this.context = pane.part(".context");
    this.completions = new Completions(pane.part(".completions"));
    this.command = new CommandForm(pane.part(".command"), (typing) => {
      this.completions.offer([]);
      if (typing) wish("complete", { channel: pane.channelId, ...typing });
    });
    this.tray = new Tray(pane);
    this.context.querySelector("button").onclick = () => this.cancel();
    pane.part(".discard").onclick = () => this.#enter("text");
    pane.part(".microphone").onclick = () => this.#record();
    this.box.oninput = () => this.#changed();
    this.box.onblur = () => this.completions.offer([]);
    form.dataset.mode = "text";
    form.onkeydown = (event) => this.#press(event);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  replyTo(message) {
    this.#aim({ type: "say", message: message.id }, `Replying to ${message.author.username}`);
  }

  edit(message) {
    this.#enter("text");
    this.#aim({ type: "edit", message: message.id }, "Editing your message");
    this.write(plain(message.content));
  }

  // An edit only borrows the box, so the draft then comes back.
  cancel() {
    const wasEditing = this.#isEditing;
    this.#target = null;
    this.context.hidden = true;
    if (wasEditing) this.write(keptText(this.pane.channelId));
  }

  // The pane now shows another channel, which has its own draft. A reply or a command is dropped.
  move() {
    this.cancel();
    if (this.form.dataset.mode !== "text") this.#enter("text");
    this.box.value = keptText(this.pane.channelId);
    this.#fit();
    this.tray.hold(keptFiles(this.pane.channelId));
  }

  write(text) {
    this.box.value = text;
    this.#changed();
  }

  offerCommands(commands) {
    this.#commands = commands.filter((command) => state.users.get(command.application_id).online);
    this.#commands.sort((a, b) => a.name.localeCompare(b.name));
    if (document.activeElement === this.box && this.box.value.startsWith("/")) this.#changed();
  }

  suggest(name, option, values) {
    const field = this.command.focused(name, option);
    if (!field || values.includes(field.value)) return;
    const take = (value) => {
      field.value = value;
      this.completions.offer([]);
    };
    this.completions.offer(values.map((value) => ({ shown: [element("b", {}, value)], take: () => take(value) })));
  }

  get #isEditing() {
    return this.#target?.type === "edit";
  }

  #aim(target, label) {
    this.cancel();
    this.#target = target;
    this.context.querySelector("span").textContent = label;
    this.context.hidden = false;
    this.box.focus();
  }

  #enter(mode) {
    this.form.dataset.mode = mode;
    this.command.close();
    this.completions.offer([]);
    if (mode !== "voice") this.#recorder.stop();
    (mode === "text" ? this.box : this.pane.part(".send")).focus();
  }

  async #record() {
    if (this.#isEditing) this.cancel();
    const show = (time) => {
      const isHeard = this.#target || isDm(state.channels.get(this.pane.channelId));
      const advice = isHeard ? "" : " · A bot hears this only in a DM, or as a reply to it";
      this.pane.part(".recording").textContent = time + advice;
    };
    if (await this.#recorder.start(show)) this.#enter("voice");
  }

  async #send() {
    // A command that is typed out, and not picked from the list, is still that command.
    const named = this.#commandIn(`${this.box.value.trim()} `);
    if (named) this.#open(named, this.box.value.trim().slice(named.name.length + 2));
    if (!this.#isEditing && /^\/[a-z-]+$/i.test(this.box.value.trim())) {
      return complain(`There is no ${this.box.value.trim()} here. Type / to see the commands.`);
    }
    const { type = "say", message } = this.#target ?? {};
    const place = { channel: this.pane.channelId, message };
    const { mode } = this.form.dataset;
    if (mode === "command") {
      if (!this.command.sortTyped() || !this.form.reportValidity()) return;
      const [use, files] = [{ ...place, ...this.command.read() }, this.command.files()];
      const names = Object.keys(files);
      const isSent = names.length ? await upload({ ...use, files: names }, Object.values(files)) : wish("command", use);
      if (isSent) this.#enter("text");
    } else if (mode === "voice") {
      const recording = this.#recorder.stop();
      this.#enter("text");
      if (await upload({ ...place, voice: true }, [await recording])) this.cancel();
    } else {
      await this.#sendText(type, { ...place, text: this.box.value.trim() });
    }
    if (type !== "edit") this.pane.scroller.follow();
  }

  async #sendText(type, fields) {
    const files = type === "say" ? this.tray.files : [];
    if (!files.length && !(fields.text && wish(type, fields))) return;
    this.write("");
    if (files.length) {
      this.tray.hold([]); // at once, or a second Enter would send them again
      if (!(await upload(fields, files))) {
        this.tray.hold([...files, ...this.tray.files]);
        return this.write(fields.text + this.box.value);
      }
    }
    this.cancel();
  }

  #press(event) {
    const { key, target } = event;
    if (event.isComposing) return;
    if (!this.completions.press(key)) {
      if (key === "Escape") this.form.dataset.mode === "text" ? this.cancel() : this.#enter("text");
      else if (key === "Enter" && !event.shiftKey && target.tagName !== "BUTTON") this.form.requestSubmit();
      else return;
    }
    event.preventDefault();
  }

  #fit() {
    this.box.style.height = "auto";
    if (this.box.value) this.box.style.height = `${this.box.scrollHeight}px`;
    this.pane.scroller.keepUp(); // measuring the box has moved the chat
  }

  #commandIn(text) {
    return !this.#isEditing && this.#commands.find(({ name }) => text.startsWith(`/${name} `));
  }

  #changed() {
    this.#fit();
    const text = this.box.value;
    if (!this.#isEditing) keepText(this.pane.channelId, text);
    const named = this.#commandIn(text);
    if (named && takesTypedText(named)) return this.#open(named, text.slice(named.name.length + 2));
    const matching = text.startsWith("/") && !this.#isEditing ? this.#matchingCommands(text) : [];
    this.completions.offer(matching.length ? matching : this.#matchingMembers());
  }

  #open(command, typed) {
    this.cancel();
    this.write("");
    this.#enter("command");
    this.command.open(command, typed);
  }

  // Those that begin with what was typed come first, then those with a later word that does.
  #matchingCommands(text) {
    const typed = text.slice(1).toLowerCase();
    const place = ({ name }) => ` ${name}`.indexOf(` ${typed}`);
    const matching = this.#commands.filter((command) => place(command) >= 0);
    return matching.sort((a, b) => Boolean(place(a)) - Boolean(place(b))).map((command) => ({
      shown: [
        element("b", {}, `/${command.name}`),
        element("span.subtext", {}, command.description),
        element("span.owner", {}, state.users.get(command.application_id).name),
      ],
      take: () => this.#open(command),
    }));
  }

  #matchingMembers() {
    const end = this.box.selectionStart;
    const typed = this.box.value.slice(0, end).match(/(?<!\S)@[\w-]*$/)?.[0].toLowerCase();
    const fits = (user) => user.id !== state.me && `@${user.name}`.toLowerCase().startsWith(typed);
    const users = typed ? members().filter(fits) : [];
    return users.sort((a, b) => b.online - a.online).map((user) => ({
      shown: [avatar(user.name), element("b", {}, user.name), element("span.subtext", {}, user.about)],
      take: () => {
        this.box.setRangeText(`@${user.name} `, end - typed.length, end, "end");
        this.#changed();
      },
    }));
  }
}
