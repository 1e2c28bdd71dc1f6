// Sends edits to Python, one at a time. What happens meanwhile is merged into the next one.

const RESEND_MS = 3000; // an edit is lost if the connection drops; Python ignores a repeat

export class Channel {
  constructor() {
    this.waiting = null;
    this.sent = null;
  }

  set(settings, fresh = false) {
    if (fresh) this.waiting = null; // a preset replaces what came before it
    const edit = this.next();
    Object.assign(edit.settings, settings);
    edit.fresh ||= fresh;
    this.flush();
  }

  // Of a run of `continuous` gestures on one point, only the last matters.
  gesture(gesture, continuous = false) {
    const { gestures } = this.next();
    if (continuous && gestures.at(-1)?.name === gesture.name && gestures.at(-1).id === gesture.id) gestures.pop();
    gestures.push(gesture);
    this.flush();
  }

  next() {
    return (this.waiting ??= { id: Math.random().toString(36).slice(2), settings: {}, gestures: [], fresh: false });
  }

  flush() {
    if (this.sent || !this.waiting) return;
    [this.sent, this.waiting] = [this.waiting, null];
    this.transmit();
  }

  transmit() {
    this.send?.(this.sent);
    this.timer = setTimeout(() => this.transmit(), RESEND_MS);
  }

  acknowledge(id) {
    if (this.sent?.id !== id) return;
    this.close();
    this.flush();
  }

  // Whether Python has yet to hear the latest value of this setting.
  owes(name) {
    return [this.sent, this.waiting].some((edit) => edit && name in edit.settings);
  }

  get idle() {
    return !this.sent;
  }

  close() {
    clearTimeout(this.timer);
    this.sent = null;
  }
}
