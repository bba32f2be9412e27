// Building blocks of the pages. Text only ever enters as text nodes, never as HTML.
import { messageOf, request } from "./api.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or only the classes
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child !== null && child !== false);

/** @param {string} selector of an element that the page's HTML has */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Element} parent @param {Child[]} children */
export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/**
 * A part of a page that is drawn again only when its data change. The keyboard's focus stays on
 * the button that has the same label.
 * @template Data
 * @param {(data: Data) => Child[]} draw
 */
export function region(draw) {
  const node = make("div", "stack");
  let shown = "";
  /** @param {Data} data */
  function show(data) {
    const text = JSON.stringify(data);
    if (text === shown) return;
    shown = text;
    const focused = node.contains(document.activeElement) && document.activeElement?.ariaLabel;
    fill(node, ...draw(data));
    [...node.querySelectorAll("button")]
      .find((one) => focused && one.ariaLabel === focused)
      ?.focus();
  }
  return { node, show };
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fill(find("#toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(find("#toast")), 5000);
}

/**
 * Does what a control asks for, once at a time, and shows any failure beside it.
 * @param {HTMLElement} control @param {() => unknown} work
 */
async function perform(control, work) {
  if (control.ariaBusy) return;
  const alert = control.closest("form")?.querySelector(":scope > [role=alert]");
  alert?.setAttribute("hidden", "");
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (alert) fill(alert, messageOf(error));
    else toast(messageOf(error));
    alert?.removeAttribute("hidden");
  }
  control.ariaBusy = null;
  dispatchEvent(new Event("changed"));
}

/** @param {Child} label @param {() => unknown} work @param {string} classes @param {string} [spoken] */
export function button(label, work, classes = "", spoken) {
  const element = make("button", { type: "button", className: classes }, label);
  element.ariaLabel = spoken ?? null;
  element.onclick = () => perform(element, work);
  return element;
}

/**
 * A form that ends in a row of buttons, the last of which submits it.
 * @param {Child[]} fields @param {Child[]} buttons @param {string | null} label @param {() => unknown} submit
 */
export function form(fields, buttons, label, submit) {
  const alert = make("p", { className: "notice bad", role: "alert", hidden: true });
  const last = label !== null && make("button", "primary", label);
  const element = make("form", "stack", ...fields, alert, make("div", "row end", ...buttons, last));
  element.onsubmit = (event) => {
    event.preventDefault();
    perform(element, submit);
  };
  return element;
}

/**
 * Opens a modal form, which closes once `submit` has succeeded.
 * @param {string} title @param {Child[]} fields
 * @param {{label?: string, closeLabel?: string, submit?: () => unknown, buttons?: Child[], staysOpen?: boolean}} [action]
 */
export function dialog(title, fields, { label, closeLabel, submit, buttons = [], staysOpen } = {}) {
  const element = make("dialog", { ariaLabel: title });
  const close = button(closeLabel ?? (label ? "Cancel" : "Close"), () => element.close());
  const heading = make("h2", {}, title);
  element.append(
    form([heading, ...fields], [...buttons, close], label ?? null, async () => {
      if (!submit) return;
      await submit();
      if (!staysOpen) element.close();
    }),
  );
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) =>
  make("label", {}, label, control, hint ? make("small", {}, hint) : null);

/** @param {() => void} oninput */
export const searchBox = (oninput) =>
  make("input", {
    type: "search",
    placeholder: "Search by name or ID",
    ariaLabel: "Search",
    oninput,
  });

/** @param {string} label @param {HTMLElement} box */
export const checkField = (label, box) => make("label", "check", box, label);

/** @param {string} title @param {string} subtitle @param {Child[]} actions */
export const heading = (title, subtitle, ...actions) =>
  make(
    "div",
    "row spread",
    make("div", {}, make("h1", {}, title), make("p", "muted", subtitle)),
    make("div", "row", ...actions),
  );

/** What a page says when it has nothing to show.
 * @param {string} title @param {string} advice @param {Child[]} actions */
export const empty = (title, advice, ...actions) =>
  make(
    "div",
    "card empty",
    make("h2", {}, title),
    make("p", {}, advice),
    make("div", "row", ...actions),
  );

export const nobodyFits = () =>
  empty("Nobody fits that search", "Try a part of the name, or the ID.");

/** @param {string} text @param {string} [mood] good, warn or bad */
export const tag = (text, mood = "") => make("span", `tag ${mood}`, text);

const ROWS_AT_ONCE = 200;

/**
 * @template Item
 * @param {[string, (item: Item) => Child, string?][]} columns each a title, a cell and classes
 * @param {Item[]} items
 */
export function table(columns, items) {
  const titles = columns.map(([title, , classes = ""]) => make("th", classes, title));
  const body = make("tbody");
  const more = button("Show more", addRows);
  function addRows() {
    const next = items.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE);
    body.append(
      ...next.map((item) =>
        make("tr", {}, ...columns.map(([, cell, classes = ""]) => make("td", classes, cell(item)))),
      ),
    );
    more.hidden = body.rows.length === items.length;
  }
  addRows();
  const whole = make("table", {}, make("thead", {}, make("tr", {}, ...titles)), body);
  return make("div", "stack", make("div", "card scroll", whole), more);
}

/** @type {Map<string, Promise<Blob>>} enrolled photos, which never change */
const photos = new Map();

/**
 * A picture from the API. An img cannot send the key, so the picture is fetched here.
 * @param {string} path @param {string} alt
 */
export function picture(path, alt, classes = "picture") {
  const image = make("img", { alt, className: classes });
  const blob = photos.get(path) ?? request("GET", path).then((response) => response.blob());
  if (path.startsWith("photos/")) photos.set(path, blob);
  blob.then(
    (data) => {
      image.src = URL.createObjectURL(data);
    },
    () => photos.delete(path),
  );
  image.onload = () => URL.revokeObjectURL(image.src);
  return image;
}

/** A person's picture, name and id. @param {Named} who @param {number} [photo] */
export function badge(who, photo) {
  const face = photo ? picture(`photos/${photo}`, "", "") : [...who.name][0];
  return make(
    "span",
    "person",
    make("span", { className: "avatar", ariaHidden: "true" }, face),
    make("span", "name", who.name, who.id !== null && make("small", {}, who.id)),
  );
}

/** Whether a person fits what was typed into a search box, whatever the case and accents.
 * @param {Named} who @param {string} typed */
export function fits(who, typed) {
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain(typed)
    .split(/\s+/)
    .every((word) => plain(`${who.name} ${who.id ?? ""}`).includes(word));
}

/** Times come in the site's zone, and are shown so wherever the browser is. @param {string} time */
export const clock = (time) => time.slice(11, 16);

/** @param {number} count @param {string} one @param {string} many */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
