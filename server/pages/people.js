// The enrolled people: search, add, change and remove.
import { api, ApiError, listPeople, messageOf } from "./api.js";
import { snapshot, startCamera, stopCamera } from "./camera.js";
import {
  badge,
  button,
  checkField,
  counted,
  dialog,
  empty,
  field,
  fill,
  fits,
  heading,
  make,
  nobodyFits,
  picture,
  region,
  searchBox,
  table,
  tag,
  toast,
} from "./dom.js";
import { importRoster } from "./roster.js";

/** @param {(photo: Blob) => void} receive */
async function takePhoto(receive) {
  const video = make("video", { muted: true, playsInline: true });
  await startCamera(video, 1280);
  const advice = make("p", "muted", "One person, facing the camera, in even light.");
  const submit = async () => receive(await snapshot(video));
  const opened = dialog("Take a photo", [video, advice], { label: "Take photo", submit });
  opened.addEventListener("close", () => stopCamera(video));
  [...opened.querySelectorAll("button")].at(-1)?.focus();
}

/** A person's photos. What is added or removed here takes effect when the form is saved.
 * @param {number[]} stored */
function photoEditor(stored) {
  /** @type {Set<Blob>} */
  const added = new Set();
  /** @type {Set<number>} */
  const removed = new Set();
  const grid = make("div", "photos");
  /** @param {HTMLElement} image @param {() => void} remove */
  function addTile(image, remove) {
    const tile = make(
      "div",
      {},
      image,
      button(
        "Remove",
        () => {
          remove();
          tile.remove();
        },
        "danger",
        "Remove this photo",
      ),
    );
    grid.append(tile);
  }
  /** @param {Blob} photo */
  function add(photo) {
    added.add(photo);
    addTile(
      make("img", { className: "picture", alt: "New photo", src: URL.createObjectURL(photo) }),
      () => added.delete(photo),
    );
  }
  stored.forEach((photo) =>
    addTile(picture(`photos/${photo}`, "Enrolled photo"), () => removed.add(photo)),
  );
  const files = make("input", {
    type: "file",
    accept: "image/*,.heic",
    multiple: true,
    hidden: true,
  });
  files.onchange = () => {
    [...(files.files ?? [])].forEach(add);
    files.value = "";
  };
  const buttons = make(
    "div",
    "row",
    button("Use the camera", () => takePhoto(add)),
    button("Choose files", () => files.click()),
  );
  return { added, removed, nodes: [make("h3", {}, "Photos"), grid, buttons, files] };
}

/** Offers to take back a photo that may be somebody else's, as it would give them this name.
 * @param {number} photo @param {string} warning */
export const questionPhoto = (photo, warning) =>
  dialog(
    "Is this the right person?",
    [
      make("div", "photos", picture(`photos/${photo}`, "The photo that was added")),
      make("p", "notice warn", `${warning}.`),
    ],
    {
      label: "Remove the photo",
      closeLabel: "Keep it",
      submit: () => api("DELETE", `photos/${photo}`),
    },
  );

/** @param {number} person @param {ReturnType<typeof photoEditor>} photos @param {boolean} allowLookalikes */
async function savePhotos(person, { added, removed }, allowLookalikes) {
  const path = `people/${person}/photos?allow_lookalikes=${allowLookalikes}`;
  for (const photo of added) {
    const name = photo instanceof File ? photo.name : "The new photo";
    const { photo: number, warning } = await api("POST", path, photo).catch((error) => {
      throw new ApiError(`${name}: ${error.message}`, error.status);
    });
    if (warning) questionPhoto(number, `${name}: ${warning}`);
    added.delete(photo);
  }
  for (const photo of removed) {
    await api("DELETE", `photos/${photo}`);
    removed.delete(photo);
  }
}

/** @param {Person} who @param {() => void} done */
function confirmRemoval(who, done) {
  const text =
    "Their photos, visits and corrections are erased for good. Download any report that you still need first.";
  dialog(`Remove ${who.name}?`, [make("p", {}, text)], {
    label: "Remove for good",
    async submit() {
      await api("DELETE", `people/${who.person}`);
      toast(`Removed ${who.name}.`);
      done();
    },
  });
}

/** Opens the form for a person, or without one for a new person. @param {Person} [who] */
function edit(who) {
  const name = make("input", { required: true, value: who?.name ?? "" });
  const id = make("input", { value: who?.id ?? "" });
  const consent = make("input", { type: "checkbox", checked: Boolean(who?.consent) });
  const lookalike = make("input", { type: "checkbox" });
  const lookalikeField = Object.assign(
    checkField("These are different people: add the photo anyway", lookalike),
    { hidden: true },
  );
  const photos = photoEditor(who?.photos ?? []);
  let person = who?.person;
  async function submit() {
    const details = { name: name.value, id: id.value.trim() || null, consent: consent.checked };
    const saved = await (person
      ? api("PATCH", `people/${person}`, details)
      : api("POST", "people", details));
    person = saved.person; // so that a second try, after a refused photo, adds no second person
    await savePhotos(saved.person, photos, lookalike.checked).catch((error) => {
      lookalikeField.hidden = error.status !== 409;
      throw new Error(`The person is saved, but not this photo. ${messageOf(error)}`);
    });
    toast(`Saved ${saved.name}.`);
  }
  const remove = who
    ? button("Remove person", () => confirmRemoval(who, () => opened.close()), "danger")
    : null;
  const opened = dialog(
    who?.name ?? "Add a person",
    [
      make(
        "div",
        "fields",
        field("Name", name),
        field("ID", id, "Optional, such as a payroll number."),
      ),
      checkField(
        who?.consent
          ? `Agreed to be enrolled (${who.consent.slice(0, 10)})`
          : "Has agreed to be enrolled",
        consent,
      ),
      ...photos.nodes,
      lookalikeField,
    ],
    { label: "Save", submit, buttons: [remove] },
  );
}

/** @param {Person[]} found */
const peopleTable = (found) =>
  table(
    [
      [
        "Person",
        (who) => button(badge(who, who.photos[0]), () => edit(who), "person", `Edit ${who.name}`),
      ],
      ["Photos", (who) => (who.photos.length ? String(who.photos.length) : tag("None", "warn"))],
      [
        "Consent",
        (who) =>
          who.consent ? tag(who.consent.slice(0, 10), "good") : tag("Not recorded", "warn"),
      ],
    ],
    found,
  );

/** @returns {View} */
export function people() {
  /** @type {Person[]} */
  let everybody = [];
  const search = Object.assign(searchBox(show), { hidden: true });
  const top = heading(
    "People",
    "",
    button("Import a roster", importRoster),
    button("Add a person", () => edit(), "primary"),
  );
  const list = region((/** @type {Person[] | null} */ found) => {
    if (!found)
      return [
        empty(
          "Nobody is enrolled yet",
          "Import a roster with a photo of each person, or add people one at a time from the camera. Ask for their consent first.",
        ),
      ];
    return [found.length ? peopleTable(found) : nobodyFits()];
  });
  function show() {
    list.show(everybody.length ? everybody.filter((who) => fits(who, search.value)) : null);
  }
  return {
    nodes: [top, search, list.node],
    async refresh() {
      everybody = await listPeople();
      search.hidden = everybody.length === 0;
      fill(
        top.getElementsByTagName("p")[0],
        `${counted(everybody.length, "person", "people")} enrolled`,
      );
      show();
    },
  };
}
