// Today's attendance, reports by day and month, and corrections.
import { api, byName, listPeople, request } from "./api.js";
import {
  badge,
  button,
  clock,
  dialog,
  checkField,
  empty,
  field,
  fits,
  heading,
  make,
  nobodyFits,
  region,
  searchBox,
  table,
  tag,
  toast,
} from "./dom.js";

/** @param {number | null} seconds */
function hours(seconds) {
  if (seconds === null) return "–";
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** A time, marked if it lies after midnight. @param {string | null} time @param {string} day */
const clockOn = (time, day) => (time ? clock(time) + (time.startsWith(day) ? "" : " +1") : "–");

/** @param {string} day @param {Intl.DateTimeFormatOptions} style */
const dateOf = (day, style) => new Date(day).toLocaleDateString([], { ...style, timeZone: "UTC" });

/** @param {Attendance} line @returns {Promise<Visit[]>} the day's, with the end of its night shift */
async function visitsOf(line) {
  const next = new Date(Date.parse(line.day) + 864e5).toISOString().slice(0, 10);
  const end = line.corrected ? line.seen_last : line.last;
  /** @type {{visits: Visit[]}} */
  const { visits } = await api("GET", `visits?person=${line.person}&from=${line.day}&to=${next}`);
  return visits.filter(
    (visit) =>
      visit.first.startsWith(line.day) || (end && Date.parse(visit.first) <= Date.parse(end)),
  );
}

/** @param {Visit[]} visits @param {string} day */
function history(visits, day) {
  if (visits.length === 0) return make("p", "muted", "No camera saw this person that day.");
  return table(
    [
      [
        "Time",
        (visit) =>
          visit.kind === "absent"
            ? "Absent"
            : [...new Set([clockOn(visit.first, day), clockOn(visit.last, day)])].join(" to "),
        "tight",
      ],
      [
        "Record",
        (visit) =>
          visit.made
            ? `Corrected on ${visit.made.slice(0, 10)}: ${visit.note ?? ""}`
            : [visit.door ?? "Seen", visit.note].filter(Boolean).join(". "),
      ],
    ],
    visits,
  );
}

/** @param {Attendance} line */
async function correct(line) {
  const [first, last] = [line.first, line.last].map((time) =>
    make("input", { type: "time", required: true, value: time ? clock(time) : "" }),
  );
  const absent = make("input", { type: "checkbox" });
  absent.onchange = () => {
    first.disabled = last.disabled = absent.checked;
  };
  const note = make("input", { required: true, maxLength: 120 });
  const submit = async () => {
    const times = absent.checked ? {} : { first: first.value, last: last.value };
    await api("POST", "corrections", {
      person: line.person,
      day: line.day,
      note: note.value,
      ...times,
    });
    toast(`Corrected ${line.name}'s day.`);
  };
  dialog(
    `${line.name}, ${dateOf(line.day, { dateStyle: "long" })}`,
    [
      history(await visitsOf(line), line.day),
      make(
        "div",
        "fields",
        field("First in", first),
        field("Last out", last, "An earlier time is on the next day."),
      ),
      checkField("Did not work that day", absent),
      field("Reason", note, "The records above are kept beside the correction."),
    ],
    { label: "Save correction", submit },
  );
}

/** @param {Attendance} line @param {string} today */
function stateOf(line, today) {
  if (line.corrected) return tag(line.first ? "Corrected" : "Absent, corrected", "warn");
  if (line.visits === 1 && line.day < today) return tag("Seen only once", "bad");
  return line.first ? tag("Present", "good") : tag("Absent");
}

/** @typedef {[string, (line: Attendance) => Child, string?][]} Columns */

/** @param {string} today @returns {Columns} */
const dayColumns = (today) => [
  ["Day", (line) => dateOf(line.day, { month: "short", day: "numeric" }), "tight"],
  [
    "Person",
    (line) =>
      button(
        badge(line, line.photo),
        () => correct(line),
        "person",
        `Correct ${line.name} on ${line.day}`,
      ),
  ],
  ["First in", (line) => clockOn(line.first, line.day), "tight"],
  ["Last out", (line) => clockOn(line.last, line.day), "tight"],
  ["Hours", (line) => hours(line.seconds), "tight"],
  ["Status", (line) => stateOf(line, today), "wide-only"],
];

/** @param {(line: Attendance) => void} choose @returns {Columns} */
const monthColumns = (choose) => [
  ["Month", (line) => dateOf(line.month, { month: "short", year: "numeric" }), "tight"],
  [
    "Person",
    (line) => button(badge(line, line.photo), () => choose(line), "person", `Days of ${line.name}`),
  ],
  ["Days in", (line) => String(line.present)],
  ["Absent", (line) => String(line.absent)],
  [
    "Seen only once",
    (line) => (line.seen_once ? tag(String(line.seen_once), "bad") : "0"),
    "wide-only",
  ],
  ["Corrected", (line) => String(line.corrected), "wide-only"],
  ["Hours", (line) => hours(line.seconds), "tight"],
];

/** @param {string} query @returns {Promise<Attendance[]>} */
async function load(query) {
  const [report, people] = await Promise.all([api("GET", `attendance?${query}`), listPeople()]);
  const photos = new Map(people.map((who) => [who.person, who.photos[0]]));
  return report.attendance.map((/** @type {Attendance} */ line) => ({
    ...line,
    photo: photos.get(line.person),
  }));
}

/** A table of the lines that fit its search box. @param {(line: Attendance) => Columns} columnsFor */
function searchedTable(columnsFor) {
  /** @type {Attendance[]} */
  let lines = [];
  const search = Object.assign(searchBox(draw), { hidden: true });
  const found = region((/** @type {Attendance[]} */ some) => [
    some.length ? table(columnsFor(some[0]), some) : nobodyFits(),
  ]);
  function draw() {
    search.hidden = found.node.hidden = lines.length === 0;
    found.show(lines.filter((line) => fits(line, search.value)));
  }
  /** @param {Attendance[]} all */
  function show(all) {
    lines = all;
    draw();
  }
  return { search, node: found.node, show };
}

const nobodyEnrolled = () =>
  empty(
    "Nobody is enrolled yet",
    "Add people first. Then set up a kiosk under Settings, and arrivals appear here as they happen.",
    button(
      "Add people",
      () => {
        location.hash = "people";
      },
      "primary",
    ),
  );

/** @param {number} count @param {string} label */
const figure = (count, label) => make("div", "card", make("strong", {}, String(count)), label);

/** @param {Status} status */
function warnings(status) {
  const cameras = status.cameras
    .filter((camera) => !camera.working)
    .map(
      (camera) =>
        `The camera at ${camera.door} is not working: ${camera.message ?? "it is starting"}.`,
    );
  const liveness = status.liveness_gap
    ? [`A printed photo or a screen would pass: ${status.liveness_gap}.`]
    : [];
  return [...cameras, ...liveness].map((text) => make("p", "notice warn", text));
}

/** @param {Status} status @returns {View} */
export function today(status) {
  const title = region((/** @type {string} */ day) => [
    heading("Today", dateOf(day, { dateStyle: "full" })),
  ]);
  const notices = region(warnings);
  const summary = region((/** @type {number[]} */ [present, absent, refused]) => {
    if (present + absent === 0) return [nobodyEnrolled()];
    const hint = present
      ? "Choose a person to correct their times."
      : "Nobody has come yet. To record arrivals, set up a kiosk under Settings.";
    const figures = [
      figure(present, "present"),
      figure(absent, "absent"),
      figure(refused, "not recognised"),
    ];
    return [make("div", "figures", ...figures), make("p", "muted", hint)];
  });
  const list = searchedTable(() => dayColumns(status.today).slice(1));
  title.show(status.today);
  return {
    nodes: [title.node, notices.node, summary.node, list.search, list.node],
    async refresh() {
      title.show(status.today);
      notices.show(status);
      const lines = await load(`from=${status.today}&to=${status.today}`);
      const present = lines.filter((line) => line.first).length;
      summary.show([present, lines.length - present, status.refusals]);
      list.show(lines.sort((a, b) => (b.last ?? "").localeCompare(a.last ?? "") || byName(a, b)));
    },
  };
}

/** @param {string} query @param {string} name */
async function download(query, name) {
  const response = await request("GET", `attendance?${query}&format=csv`);
  const link = make("a", { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {Status} status @returns {View} */
export function reports(status) {
  const from = make("input", { type: "date", value: `${status.today.slice(0, 8)}01` });
  const to = make("input", { type: "date", value: status.today });
  const by = make(
    "select",
    {},
    make("option", { value: "month" }, "Month"),
    make("option", { value: "day" }, "Day"),
  );
  const query = () => `from=${from.value}&to=${to.value}&by=${by.value}`;
  const filters = make("div", "row", field("From", from), field("To", to), field("Totals by", by));
  filters.onchange = () => dispatchEvent(new Event("changed"));
  /** @param {Attendance} line */
  function showDays(line) {
    by.value = "day";
    list.search.value = `${line.name} ${line.id ?? ""}`.trim();
  }
  const list = searchedTable((line) =>
    line.day ? dayColumns(status.today) : monthColumns(showDays),
  );
  const advice = region((/** @type {number | null} */ count) => {
    if (count === null)
      return [empty("Choose the days", "Give a first day, and a last day that is not before it.")];
    return count ? [] : [nobodyEnrolled()];
  });
  const save = button(
    "Download CSV",
    () => download(query(), `attendance-${from.value}-${to.value}.csv`),
    "primary",
  );
  return {
    nodes: [
      heading(
        "Reports",
        "Hours run from first in to last out. Choose a person to correct them.",
        save,
      ),
      filters,
      advice.node,
      list.search,
      list.node,
    ],
    async refresh() {
      const chosen = from.value >= "1970" && from.value <= to.value;
      const lines = chosen ? await load(query()) : [];
      advice.show(chosen ? lines.length : null);
      list.show(
        lines.sort((a, b) => (a.day ?? a.month).localeCompare(b.day ?? b.month) || byName(a, b)),
      );
    },
  };
}
