// The administrator's pages: signing in, choosing a page, and keeping it up to date.
import {
  api,
  ApiError,
  messageOf,
  request,
  sleep,
  storedKey,
  storeKey,
  takeFromAddress,
} from "./api.js";
import { field, fill, find, form, make } from "./dom.js";
import { people } from "./people.js";
import { refusals } from "./refusals.js";
import { reports, today } from "./reports.js";
import { settings } from "./settings.js";

// Events come only from this server. Polling finds what other servers and programs record.
const POLL_PERIOD = 10000;

/** @type {Record<string, (status: Status) => View>} */
const pages = { today, people, refusals, reports, settings };

/** The latest status. Pages read it when they refresh. @type {Status} */
const status = { version: "", method: "", today: "", refusals: 0, liveness_gap: null, cameras: [] };

/** @type {View | null} */
let view = null;
let queue = Promise.resolve();
let queued = false;

/** @param {string} [problem] */
function askForKey(problem) {
  storeKey(null);
  view = null;
  find("nav").hidden = true;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const key = make("input", { type: "password", required: true, pattern: "\\s*\\w+\\s*" });
  const help = make(
    "p",
    "muted",
    "Open the link that the server printed when it started, or enter a key from this command:",
    make("code", {}, "spectroface keys GALLERY add --role admin"),
  );
  const fields = [
    make("h1", {}, "Sign in"),
    problem ? make("p", "notice warn", problem) : null,
    help,
    field("Key", key),
  ];
  fill(
    find("main"),
    make(
      "div",
      "card stack narrow",
      form(fields, [], "Sign in", async () => {
        await api("GET", "keys", undefined, { key: key.value.trim() }); // only an administrator may
        storeKey(key.value.trim());
      }),
    ),
  );
}

function openPage() {
  const name = Object.keys(pages).find((page) => location.hash === `#${page}`) ?? "today";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  find("nav").hidden = false;
  const opened = pages[name](status);
  fill(find("main"), ...opened.nodes);
  document.title = `${find("h1").textContent} · Spectroface`;
  return opened;
}

async function update() {
  queued = false;
  if (!storedKey()) return;
  try {
    Object.assign(status, await api("GET", "status"));
    fill(find(".count"), String(status.refusals));
    find(".count").hidden = status.refusals === 0;
    view ??= openPage();
    await view.refresh();
    find("#offline").hidden = true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401)
      return askForKey("That key is no longer valid.");
    fill(find("#offline"), messageOf(error));
    find("#offline").hidden = false;
  }
}

/** Updates run one after another, and any number of wishes for one meanwhile count as one. */
function refresh() {
  if (!queued) queue = queue.then(update);
  queued = true;
}

/** Trades the code in the server's link for a key of this browser's own. */
async function signInByLink() {
  const code = takeFromAddress("code");
  const signedIn = storedKey() && (await api("GET", "status").catch(() => false));
  try {
    if (code && !signedIn) storeKey((await api("POST", "sign-in", {}, { key: code })).key);
    if (!storedKey()) askForKey();
  } catch {
    askForKey("That link has been used or has expired. Restart the server for a new one.");
  }
}

async function followEvents() {
  const reader = (await request("GET", "events")).body?.getReader();
  while (reader && !(await reader.read()).done) refresh();
}

addEventListener("changed", refresh);
addEventListener("hashchange", async () => {
  if (location.hash.startsWith("#code=")) await signInByLink();
  view = null;
  refresh();
  find("main").focus({ preventScroll: true });
});
setInterval(refresh, POLL_PERIOD);
await signInByLink();

for (;;) {
  refresh();
  if (storedKey()) await followEvents().catch(refresh);
  await sleep(2000);
}
