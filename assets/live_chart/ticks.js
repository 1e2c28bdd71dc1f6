// Round places along an axis, and their labels.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} power */
const powerOfTen = (power) => `10${String(power).replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[+digit])}`;

/** @param {number} size */
const magnitude = (size) => Math.floor(Math.log10(size) + 1e-9);

/** @param {number} from @param {number} to */
const integers = (from, to) => Array.from({ length: Math.max(0, Math.min(to - from + 1, 100)) }, (_, i) => from + i);

/** @param {number} value @param {number} step @param {number} largest the size of the axis's far end */
function label(value, step, largest) {
  const size = Math.abs(value);
  if (size < step / 2) return "0";
  const sign = value < 0 ? "−" : "";
  if (largest >= 1e7 || largest < 1e-4) {
    const digits = Math.max(0, Math.min(15, magnitude(size) - magnitude(step)));
    const [mantissa, power] = size.toExponential(digits).split("e");
    return `${sign}${+mantissa}×${powerOfTen(+power)}`;
  }
  const maximumFractionDigits = Math.max(0, Math.min(20, -magnitude(step)));
  // Years have no separator.
  return sign + size.toLocaleString("en-US", { maximumFractionDigits, useGrouping: largest >= 1e4 });
}

/** @param {number} low @param {number} high @param {number} most @returns {Tick[]} */
function evenTicks(low, high, most) {
  const unit = 10 ** magnitude((high - low) / most);
  const multiples = (/** @type {number} */ step) => integers(Math.ceil(low / step), Math.floor(high / step));
  // The widest step that gives enough ticks: one alone would not tell the scale.
  const steps = [10, 5, 2, 1].map((size) => size * unit);
  const step = steps.find((step) => multiples(step).length >= Math.max(2, 0.5 * most)) ?? unit;
  return multiples(step).map((i) => [i * step, label(i * step, step, Math.max(-low, high))]);
}

/** @param {number} low @param {number} high @param {number} most @returns {Tick[]} */
function logTicks(low, high, most) {
  const decades = Math.log10(high / low);
  if (decades < 1) return evenTicks(low, high, most);
  const stride = Math.ceil(decades / most);
  const multiples = decades < 2 && 3 * decades <= most ? [1, 2, 5] : [1];
  const plain = low >= 1e-4 && high < 1e6;
  return integers(Math.floor(magnitude(low) / stride), Math.floor(magnitude(high) / stride)).flatMap((i) =>
    multiples.map((multiple) => {
      const [power, at] = [i * stride, multiple * 10 ** (i * stride)];
      const text = plain ? label(at, 10 ** power, high) : (multiple > 1 ? `${multiple}×` : "") + powerOfTen(power);
      return /** @type {Tick} */ ([at, power || multiple > 1 ? text : "1"]);
    }),
  );
}

/** The axis's own ticks, or about `most` round ones, that lie within `span`. @param {Axis} axis @param {Pair} span @param {number} most */
export function ticksOf(axis, span, most) {
  const [low, high] = [Math.min(...span), Math.max(...span)];
  const ticks = axis.ticks ?? (axis.log ? logTicks : evenTicks)(low, high, Math.max(2, Math.min(most, 12)));
  const slack = axis.log ? 0 : 1e-9 * (high - low);
  return ticks.filter(([at]) => at >= low - slack && at <= high + slack);
}
