// Reads what linreg_app/figures/payload.py writes, and picks values by control position.

/** @param {Uint8Array} bytes @returns {Payload} */
export function decode(bytes) {
  const { buffer } = new Uint8Array(bytes);
  const length = new DataView(buffer).getUint32(0, true);
  const numbers = new Float64Array(buffer, 4 + length);
  /** @type {(start: number, shape: number[]) => ArrayLike<unknown>} */
  const array = (start, [size, ...rest]) => {
    if (!rest.length) return numbers.subarray(start, start + size);
    const stride = rest.reduce((a, b) => a * b);
    return Array.from({ length: size }, (_, i) => array(start + i * stride, rest));
  };
  const head = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(head, (_, value) => (value?.$at === undefined ? value : array(value.$at, value.shape)));
}

/** @param {unknown} value @returns {value is List<unknown>} */
export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** @param {unknown} value @returns {value is By<unknown>} */
const isBy = (value) => typeof value === "object" && value !== null && "$by" in value;

/**
 * A single value serves for every item.
 * @template T @param {Each<T>} value @param {number} i
 */
export const item = (value, i) => /** @type {T} */ (isList(value) ? value[i] : value);

/** @param {Numbers} value @param {number} i */
export const numberAt = (value, i) => (isList(value) ? value[i] : value) ?? NaN;

/** @param {unknown} a @param {unknown} b @param {number} share @returns {unknown} */
function blend(a, b, share) {
  if (typeof a === "number" && typeof b === "number") return a + (b - a) * share;
  if (isList(a) && isList(b) && a.length === b.length) {
    return /** @type {unknown[]} */ (a).map((entry, i) => blend(entry, b[i], share));
  }
  return a;
}

/** @template T @param {Moving<T>} value @param {Positions} positions @returns {T} */
export function pick(value, positions) {
  if (!isBy(value)) return value;
  /** @type {unknown} */
  let picked = value.values;
  for (const name of value.$by) {
    const list = /** @type {ArrayLike<unknown>} */ (picked);
    const position = Math.min(positions[name] ?? 0, list.length - 1);
    const whole = Math.floor(position);
    picked = whole === position ? list[whole] : blend(list[whole], list[whole + 1], position - whole);
  }
  return pick(/** @type {Moving<T>} */ (picked), positions);
}

/** @param {SentLayer} layer @param {Positions} positions */
export function pickLayer(layer, positions) {
  const entries = Object.entries(layer).map(([key, value]) => [key, pick(value, positions)]);
  return /** @type {Layer} */ (Object.fromEntries(entries));
}

/** The names of the controls that move a layer. @param {SentLayer} layer */
export const controlsOf = (layer) => [
  ...Object.values(layer).flatMap((value) => (isBy(value) ? value.$by : [])),
  ...(typeof layer.upto === "string" ? [layer.upto] : []),
];
