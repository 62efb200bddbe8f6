// Protocol Buffers' JSON spells 64-bit and non-finite numbers as strings, so each converts first.

const DASH = "–";
const three = (value) => String(Number(value.toPrecision(3)));

export const count = (value) => Number(value).toLocaleString("en");

export const error = (value) =>
  Number.isFinite(Number(value)) ? Number(value).toExponential(1) : DASH;

export function scaled(value, unit) {
  if (!(Number(value) > 0 && Number.isFinite(Number(value)))) return DASH;
  const step = Math.min(5, Math.max(0, Math.floor(Math.log10(value) / 3)));
  return `${three(value / 1000 ** step)} ${["", "k", "M", "G", "T", "P"][step]}${unit}`;
}

export function duration(seconds) {
  if (!(seconds > 0)) return DASH;
  if (seconds < 1e-3) return `${three(seconds * 1e6)} µs`;
  if (seconds < 1) return `${three(seconds * 1e3)} ms`;
  if (seconds < 120) return `${three(seconds)} s`;
  return seconds < 7200 ? `${three(seconds / 60)} min` : `${three(seconds / 3600)} h`;
}

/** STATE_RUNNING becomes "running". */
export const word = (constant) => constant.slice(constant.indexOf("_") + 1).toLowerCase();

export function names(all) {
  const shown = all.length > 4 ? [...all.slice(0, 3), `${all.length - 3} more`] : all;
  return new Intl.ListFormat("en-GB").format(shown);
}
