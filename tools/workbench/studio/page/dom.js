// Builds elements. Strings become text nodes, so nothing that a user wrote is ever markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

// A function among the attributes listens to the event of that name.
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export const byId = (id) => document.getElementById(id);
export const note = (text) => html('p', {class: 'note'}, text);
export const percent = (share) => `${(100 * share).toFixed(1)}%`;
