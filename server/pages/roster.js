// Importing a roster and its photos, with a preview of every change.
import { api } from "./api.js";
import { checkField, counted, dialog, field, fill, make, table, tag, toast } from "./dom.js";

const LARGE_PHOTO = 500000; // bytes; larger ones are shrunk first, so that hundreds fit in one upload
const SHRUNK_SIDE = 1600; // pixels

/** @type {Record<string, [string, string]>} a word and a mood for each status */
const outcomes = {
  enrolled: ["New photo", "good"],
  unchanged: ["Unchanged", ""],
  renamed: ["Renamed", "warn"],
  removed: ["Removed", "bad"],
  refused: ["Refused", "bad"],
  no_face: ["No face", "bad"],
  error: ["Error", "bad"],
};

/** A format that the browser cannot read, such as HEIC, is left to the server.
 * @param {File} file @returns {Promise<Blob>} */
async function shrunk(file) {
  const image = file.size > LARGE_PHOTO && (await createImageBitmap(file).catch(() => null));
  if (!image) return file;
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

/** A photo's name is its path within the chosen folder, where a subfolder is a person.
 * @param {File | undefined} roster @param {File[]} files */
async function pack(roster, files) {
  const photos = files.filter((file) =>
    /^[^.].*\.(jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|avif|p[gp]m)$/i.test(file.name),
  );
  if (!roster && photos.length === 0) throw new Error("Choose a roster, photos, or both.");
  const upload = new FormData();
  if (roster) upload.append("file", roster);
  for (const photo of photos) {
    upload.append(
      "file",
      await shrunk(photo),
      photo.webkitRelativePath.split("/").slice(1).join("/") || photo.name,
    );
  }
  return upload;
}

/** @param {RosterAnswer} answer */
function summary({ changes, columns, unlisted_photos, spared }) {
  const tags = Object.entries(outcomes).map(([status, [word, mood]]) => {
    const count = changes.filter((change) => change.status === status).length;
    return count > 0 && tag(`${word}: ${count}`, mood);
  });
  const taken = Object.entries(columns)
    .map(([purpose, title]) => `${purpose} from “${title}”`)
    .join(", ");
  const rank = (/** @type {RosterChange} */ change) =>
    -Object.keys(outcomes).indexOf(change.status);
  return [
    make("div", "row", ...tags),
    taken ? make("p", "muted", `Columns: ${taken}.`) : null,
    unlisted_photos > 0 &&
      make("p", "notice warn", `Left out, as no row fits: ${counted(unlisted_photos, "photo")}.`),
    spared > 0 &&
      make(
        "p",
        "notice warn",
        `Not listed, but kept until every row is right: ${counted(spared, "person", "people")}.`,
      ),
    table(
      [
        [
          "Person",
          (change) => make("span", "name", change.name ?? "", make("small", {}, change.id ?? "")),
        ],
        ["Change", (change) => tag(...outcomes[change.status])],
        [
          "Note",
          (change) =>
            make(
              "small",
              {},
              change.error ?? change.warning ?? (change.old_name ? `Was ${change.old_name}` : ""),
            ),
        ],
      ],
      changes.sort((a, b) => rank(a) - rank(b)),
    ),
  ];
}

/** @param {RosterChange[]} changes */
async function recordConsent(changes) {
  const listed = changes.filter(
    (change) => change.person && change.status !== "removed" && !change.error,
  );
  for (const person of new Set(listed.map((change) => change.person))) {
    await api("PATCH", `people/${person}`, { consent: true });
  }
}

/** Excel's plain CSV is no UTF-8. Its usual encoding is tried, since the preview shows the names.
 * @param {FormData} upload @param {URLSearchParams} query @returns {Promise<RosterAnswer>} */
const plan = (upload, query) =>
  api("POST", `roster?${query}&dry_run=true`, upload).catch((error) => {
    if (query.get("encoding") || !error.message.includes("--encoding")) throw error;
    query.set("encoding", "windows-1252");
    return plan(upload, query);
  });

/** @param {FormData} upload @param {URLSearchParams} query @param {() => void} done */
async function preview(upload, query, done) {
  const planned = await plan(upload, query);
  const encoding = query.get("encoding");
  const doubt = `The roster was read as ${encoding}. If names look wrong, save it as CSV UTF-8.`;
  const removals = planned.changes.filter((change) => change.status === "removed").length;
  const consent = make("input", { type: "checkbox" });
  async function submit() {
    /** @type {RosterAnswer} */
    const { changes } = await api("POST", `roster?${query}&confirm_removals=${removals}`, upload);
    if (consent.checked) await recordConsent(changes);
    const failed = changes.filter((change) => change.error).length;
    toast(`Imported the roster${failed ? `, except for ${counted(failed, "row")}` : ""}.`);
    done();
  }
  const label = removals ? `Import, and remove ${counted(removals, "person", "people")}` : "Import";
  dialog(
    "Preview: nothing has changed yet",
    [
      encoding ? make("p", "notice warn", doubt) : null,
      ...summary(planned),
      checkField("Everybody listed has agreed to be enrolled", consent),
    ],
    { label, submit },
  );
}

export function importRoster() {
  const roster = make("input", { type: "file", accept: ".csv,.tsv,.txt" });
  const folder = make("input", { type: "file", webkitdirectory: true });
  const files = make("input", { type: "file", multiple: true, accept: "image/*,.heic" });
  const [sync, numbered, allow_lookalikes] = [0, 1, 2].map(() =>
    make("input", { type: "checkbox" }),
  );
  const [name_column, id_column, encoding] = ["", "", "UTF-8"].map((placeholder) =>
    make("input", { placeholder }),
  );
  const progress = make("p", { className: "muted", role: "status" });
  async function submit() {
    const query = new URLSearchParams([
      ...Object.entries({ sync, numbered, allow_lookalikes }).map(([name, box]) => [
        name,
        String(box.checked),
      ]),
      ...Object.entries({ name_column, id_column, encoding }).map(([name, input]) => [
        name,
        input.value,
      ]),
    ]);
    fill(progress, "Checking the photos…");
    const photos = [...(folder.files ?? []), ...(files.files ?? [])];
    await pack(roster.files?.[0], photos)
      .then((upload) => preview(upload, query, () => opened.close()))
      .finally(() => fill(progress));
  }
  const opened = dialog(
    "Import a roster",
    [
      field(
        "Roster",
        roster,
        "A spreadsheet saved as CSV, with names and IDs. Without one, photos go by their file names.",
      ),
      field(
        "Folder of photos",
        folder,
        "Each named by ID or name, or as in the roster's photo column.",
      ),
      field("Or single photos", files),
      checkField("Also remove people who are not listed", sync),
      make(
        "details",
        {},
        make("summary", {}, "More options"),
        make(
          "div",
          "stack",
          checkField("File names end in a photo's number (--numbered)", numbered),
          checkField("Accept people who look alike (--allow-lookalikes)", allow_lookalikes),
          make(
            "div",
            "row",
            field("Name column", name_column),
            field("ID column", id_column),
            field("Encoding", encoding),
          ),
        ),
      ),
      progress,
    ],
    { label: "Preview", submit, staysOpen: true },
  );
}
