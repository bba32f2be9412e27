// Requests to the server, and the key that they carry.

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The kiosk keeps its key apart from the administrator's. */
const keyName = location.pathname.endsWith("/kiosk") ? "spectroface.kiosk" : "spectroface.admin";

export const storedKey = () => localStorage.getItem(keyName);

/** @param {string | null} key */
export function storeKey(key) {
  if (key) localStorage.setItem(keyName, key);
  else localStorage.removeItem(keyName);
}

/**
 * Takes a secret from the address's fragment, which no server or proxy sees, and out of the history.
 * @param {string} name
 */
export function takeFromAddress(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value) history.replaceState(null, "", location.pathname);
  return value;
}

/**
 * @param {string} method
 * @param {string} path after api/v1/
 * @param {object} [body] a Blob or FormData is sent as it is, and anything else as JSON
 * @param {{key?: string, signal?: AbortSignal}} [options]
 */
export async function request(method, path, body, options = {}) {
  const headers = new Headers({ "x-api-key": options.key ?? storedKey() ?? "" });
  const isRaw = body === undefined || body instanceof Blob || body instanceof FormData;
  if (!isRaw) headers.set("content-type", "application/json");
  const response = await fetch(`api/v1/${path}`, {
    method,
    headers,
    body: isRaw ? body : JSON.stringify(body),
    signal: options.signal,
  }).catch(() => {
    throw new ApiError("The server cannot be reached.", 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  if (!answer?.message) throw new ApiError("The server cannot be reached.", 0); // a proxy's page
  throw new ApiError(answer.message, response.status);
}

/**
 * A request that is answered in JSON.
 * @param {Parameters<typeof request>} parameters
 */
export async function api(...parameters) {
  return (await request(...parameters)).json();
}

/** @returns {Promise<Person[]>} in the order of their names */
export async function listPeople() {
  return (await api("GET", "people")).people.sort(byName);
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Named} a @param {Named} b */
export const byName = (a, b) => collator.compare(a.name, b.name);

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return error instanceof ApiError
    ? text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
    : text;
}
