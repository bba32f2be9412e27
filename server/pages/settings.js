// Kiosks, keys, and how the site counts hours.
import { api, storeKey } from "./api.js";
import { button, dialog, field, fill, form, heading, make, region, table, toast } from "./dom.js";

/** @param {string} title @param {string} text @param {Child[]} children */
const section = (title, text, ...children) =>
  make(
    "section",
    "card stack",
    make("div", {}, make("h2", {}, title), make("p", "muted", text)),
    ...children,
  );

/** @param {string} label @param {string} value */
function secret(label, value) {
  const input = make("input", { readOnly: true, value, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(value);
    fill(copy, "Copied");
  });
  return make("div", "row", field(`${label}. It is shown only now.`, input), copy);
}

function signOut(next = location.pathname) {
  storeKey(null);
  location.assign(next);
}

/** @param {string} door */
async function addKiosk(door) {
  const { key } = await api("POST", "keys", { role: "kiosk", label: door });
  const link = new URL(`kiosk#key=${key}`, location.href).href;
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  dialog(
    `Kiosk at ${door}`,
    [
      secret("Open this link on the tablet or laptop at the door", link),
      isLocal &&
        make(
          "p",
          "notice warn",
          "This link works on this computer only. For other devices, start the server with --listen and a certificate.",
        ),
      make(
        "p",
        "muted",
        "“Use this device” signs you out here, so that nobody at the door can open these pages.",
      ),
    ],
    {
      buttons: [
        button("Try it in a new tab", () => open(link, "_blank", "noopener")),
        button("Use this device", () => signOut(link)),
      ],
    },
  );
}

function kioskSection() {
  const door = make("input", { required: true, value: "Front door" });
  return section(
    "Kiosk",
    "A tablet or laptop at a door greets people and records their visits. Its link can do nothing else.",
    form([field("Door", door)], [], "Set up a kiosk", () => addKiosk(door.value)),
  );
}

/** @param {{zone: string, day_start: number, night_shift: number, keep_days: number}} site */
function siteForm(site) {
  const zones = new Set([site.zone, "", "UTC", ...Intl.supportedValuesOf("timeZone")].sort());
  const zone = make(
    "select",
    {},
    ...[...zones].map((value) =>
      make("option", { value, selected: value === site.zone }, value || "The server's own"),
    ),
  );
  const [start, night, keep] = [
    [site.day_start, 23],
    [site.night_shift, 23],
    [site.keep_days, 36500],
  ].map(([value, max]) =>
    make("input", {
      type: "number",
      required: true,
      min: "0",
      max: String(max),
      value: String(value),
    }),
  );
  async function submit() {
    await api("PUT", "site", {
      zone: zone.value,
      day_start: start.valueAsNumber,
      night_shift: night.valueAsNumber,
      keep_days: keep.valueAsNumber,
    });
    toast("Saved the settings.");
  }
  const erases = () =>
    keep.valueAsNumber > 0 && (site.keep_days === 0 || keep.valueAsNumber < site.keep_days);
  const confirm = () =>
    dialog(
      "Erase older visits?",
      [make("p", {}, `Visits older than ${keep.value} days are erased for good, from now on.`)],
      { label: "Save and erase", submit },
    );
  return [
    form(
      [
        make(
          "div",
          "fields",
          field("Time zone", zone),
          field("A day starts at (hour)", start, "Use 4 if people often stay past midnight."),
          field(
            "Longest night shift (hours)",
            night,
            "It counts to the day on which it began. 0 if nobody works nights.",
          ),
          field("Keep visits for (days)", keep, "0 keeps them until the person is removed."),
        ),
      ],
      [],
      "Save",
      () => (erases() ? confirm() : submit()),
    ),
  ];
}

function addKey() {
  const label = make("input", { required: true, placeholder: "Home Assistant" });
  const role = make(
    "select",
    {},
    make("option", { value: "client" }, "Client: recognise, enrol and read reports"),
    make("option", { value: "admin" }, "Administrator: everything"),
  );
  async function submit() {
    const { key } = await api("POST", "keys", { role: role.value, label: label.value });
    dialog("The new key", [secret("Enter it in the program, or on the sign-in page", key)]);
  }
  dialog("Add a key", [field("What it is for", label), field("Role", role)], {
    label: "Add",
    submit,
  });
}

/** @param {Key} key */
const revoke = (key) =>
  dialog(`Revoke key ${key.number}?`, [make("p", {}, "Whatever uses it stops working at once.")], {
    label: "Revoke",
    submit: () => api("DELETE", `keys/${key.number}`),
  });

/** @param {Status} status */
const about = ({ version, method }) =>
  section(
    "Recognition",
    `Spectroface ${version}, with the method ${method.split(":")[0]}.`,
    method.startsWith("elastic") &&
      make(
        "p",
        "notice warn",
        "The method network refuses far fewer people. On the server, the first command says what it needs, and the second switches to it.",
        make("code", {}, "spectroface models"),
        make("code", {}, "spectroface rebuild GALLERY --method network"),
      ),
  );

/** @param {Status} status @returns {View} */
export function settings(status) {
  const site = region(siteForm);
  const keys = region((/** @type {Key[]} */ list) => [
    table(
      [
        ["For", (key) => key.label ?? `Key ${key.number}`],
        ["Role", (key) => key.role],
        ["Added", (key) => key.created.slice(0, 10), "tight wide-only"],
        ["", (key) => button("Revoke", () => revoke(key), "danger", `Revoke key ${key.number}`)],
      ],
      list,
    ),
  ]);
  return {
    nodes: [
      heading("Settings", "Doors, hours and access.", button("Sign out", signOut)),
      kioskSection(),
      section("Working hours", "These apply to every report, also of past days.", site.node),
      section(
        "Keys",
        "Each browser, kiosk and program has its own.",
        keys.node,
        make("div", "row end", button("Add a key", addKey)),
      ),
      about(status),
    ],
    async refresh() {
      site.show(await api("GET", "site"));
      keys.show((await api("GET", "keys")).keys);
    },
  };
}
