// Keeps a column of chat at its newest message, until the person scrolls up.

const NEAR_THE_END = 60; // pixels

export class Scroller {
  #top = 0; // where the view last was

  // `sign` is the button that says that there is more below.
  constructor(root, sign) {
    this.root = root;
    this.sign = sign;
    sign.onclick = () => this.follow();
    root.onscroll = () => this.#scrolled();
    // Pictures load late, and a thread that opens makes the column narrower.
    const observer = new ResizeObserver(() => this.keepUp());
    [root, ...root.children].forEach((node) => observer.observe(node));
  }

  get #isFollowing() {
    return this.root.classList.contains("following");
  }

  follow() {
    this.#setFollowing(true);
    this.keepUp();
  }

  stay() {
    this.#setFollowing(false);
  }

  keepUp() {
    if (this.#isFollowing) this.root.scrollTop = this.root.scrollHeight;
    this.#top = this.root.scrollTop;
  }

  noteNewMessage() {
    if (!this.#isFollowing) this.sign.hidden = this.#isNearTheEnd();
  }

  // A scroll is reported a frame late, when a reply may have moved the end. So being far from the
  // end does not show that the person scrolled. Only a move upwards does.
  #scrolled() {
    if (this.#isNearTheEnd()) this.#setFollowing(true);
    else if (this.root.scrollTop < this.#top) this.stay();
    this.#top = this.root.scrollTop;
  }

  #isNearTheEnd() {
    return this.root.scrollHeight - this.root.scrollTop - this.root.clientHeight < NEAR_THE_END;
  }

  #setFollowing(isFollowing) {
    this.root.classList.toggle("following", isFollowing);
    if (isFollowing) this.sign.hidden = true;
  }
}
