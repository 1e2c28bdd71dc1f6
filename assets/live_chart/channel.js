// Sends edits to Python, one at a time. What happens meanwhile is merged into the next one.

const RESEND_MS = 3000; // an edit is lost if the connection drops; Python ignores a repeat

export class Channel {
  /** @type {Edit | null} */
  waiting = null;
  /** @type {Edit | null} */
  sent = null;
  /** Absent in a file that has no server. @type {((edit: Edit, repeated: boolean) => void) | null} */
  send = null;
  timer = 0;

  /** @param {Settings} settings */
  set(settings, fresh = false) {
    if (fresh) this.waiting = null; // a preset replaces what came before it
    const edit = this.next();
    Object.assign(edit.settings, settings);
    edit.fresh ||= fresh;
    this.flush();
  }

  /** Of a run of `continuous` gestures on one point, only the last matters. @param {Gesture} gesture */
  gesture(gesture, continuous = false) {
    const { gestures } = this.next();
    const last = gestures.at(-1);
    if (continuous && last?.name === gesture.name && last.id === gesture.id) gestures.pop();
    gestures.push(gesture);
    this.flush();
  }

  /** @param {Edit["download"]} file */
  request(file) {
    this.next().download = file;
    this.flush();
  }

  next() {
    const id = Math.random().toString(36).slice(2);
    return (this.waiting ??= { id, settings: {}, gestures: [], fresh: false, download: null });
  }

  flush() {
    if (this.sent || !this.waiting || !this.send) return;
    [this.sent, this.waiting] = [this.waiting, null];
    this.transmit(this.sent);
  }

  /** @param {Edit} edit */
  transmit(edit, repeated = false) {
    this.timer = setTimeout(() => this.transmit(edit, true), RESEND_MS);
    this.send?.(edit, repeated);
  }

  /** Whether `id` is that of the edit in flight. @param {Payload["ack"]} id */
  acknowledge(id) {
    if (!this.sent || this.sent.id !== id) return false;
    this.close();
    this.flush();
    return true;
  }

  /** The settings that Python has yet to hear of. */
  get owed() {
    return { ...this.sent?.settings, ...this.waiting?.settings };
  }

  /** @param {string} name */
  owes(name) {
    return name in this.owed;
  }

  get idle() {
    return !this.sent;
  }

  close() {
    clearTimeout(this.timer);
    this.sent = null;
  }
}
