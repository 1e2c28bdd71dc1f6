// Reads what linreg_app/figures/payload.py writes, and picks values by control position.

export function decode(bytes) {
  const { buffer } = new Uint8Array(bytes);
  const length = new DataView(buffer).getUint32(0, true);
  const numbers = new Float64Array(buffer, 4 + length);
  const array = (start, [size, ...rest]) => {
    if (!rest.length) return numbers.subarray(start, start + size);
    const stride = rest.reduce((a, b) => a * b);
    return Array.from({ length: size }, (_, i) => array(start + i * stride, rest));
  };
  const head = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(head, (_, value) => (value?.$at === undefined ? value : array(value.$at, value.shape)));
}

export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

// A single value serves for every item.
export const item = (value, i) => (isList(value) ? value[i] : value) ?? NaN;

function blend(a, b, share) {
  if (typeof a === "number" && typeof b === "number") return a + (b - a) * share;
  if (isList(a) && a.length === b?.length) return a.map((entry, i) => blend(entry, b[i], share));
  return a;
}

export function pick(value, positions) {
  if (!value?.$by) return value;
  let picked = value.values;
  for (const name of value.$by) {
    const position = Math.min(positions[name] ?? 0, picked.length - 1);
    const whole = Math.floor(position);
    picked = whole === position ? picked[whole] : blend(picked[whole], picked[whole + 1], position - whole);
  }
  return pick(picked, positions);
}

export const pickAll = (record, positions) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, pick(value, positions)]));

export const controlsOf = (layer) =>
  Object.values(layer).flatMap((value) => value?.$by ?? []).concat(layer.upto ?? []);
