// Builds elements. Strings become text nodes, so nothing that a user typed is ever markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** Flattens lists of children, and drops the gaps that `condition && child` leaves. */
export const present = (children) => children.flat(Infinity).filter((child) => child);

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const tag = (text, colour = "") => html("span", { class: `tag ${colour}` }, text);

export const faint = (...children) => html("span", { class: "faint" }, children);

/** A bar of coloured shares, each from 0 to 1. */
export const bar = (shares) =>
  html("span", { class: "bar" }, Object.entries(shares).map(([colour, share]) =>
    html("span", { class: `fill-${colour}`, style: { width: `${100 * (share || 0)}%` } })));

export const legend = (labels) =>
  faint(Object.entries(labels).map(([colour, label]) =>
    [html("span", { class: `key fill-${colour}` }), label]));

export const figures = (values) =>
  Object.entries(values).filter(([, value]) => value).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)));

/** `columns` maps each heading to a function from a row and its index to a cell's contents. */
export const table = (rows, columns) =>
  html("div", { class: "scroll" }, html("table", {},
    html("tr", {}, Object.keys(columns).map((heading) => html("th", { scope: "col" }, heading))),
    rows.map((row, index) =>
      html("tr", {}, Object.values(columns).map((cell) => html("td", {}, cell(row, index)))))));
