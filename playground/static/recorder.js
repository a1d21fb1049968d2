// The microphone, from the click that opens it to a file.

import { complain } from "./state.js";

export class Recorder {
  #recorder = null;
  #timer;

  // `onTick` is given the time so far. False if the browser gives no microphone.
  async start(onTick) {
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      this.stop(); // a second click while the browser was asking for leave
      this.#recorder = new MediaRecorder(stream);
    } catch {
      complain("There is no microphone, or this page may not use it.");
      return false;
    }
    this.#recorder.start();
    const began = Date.now();
    const tick = () => onTick(new Date(Date.now() - began).toISOString().slice(14, 19));
    this.#timer = setInterval(tick, 250);
    tick();
    return true;
  }

  async stop() {
    const recorder = this.#recorder;
    if (!recorder) return null;
    this.#recorder = null;
    clearInterval(this.#timer);
    const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
    recorder.stop();
    recorder.stream.getTracks().forEach((track) => track.stop());
    return new File([(await recorded).data], "recording");
  }
}
