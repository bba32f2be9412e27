// Recent refusals, and putting them right.
import { api, listPeople } from "./api.js";
import {
  badge,
  button,
  clock,
  dialog,
  empty,
  fill,
  fits,
  heading,
  make,
  picture,
  region,
  searchBox,
  tag,
  toast,
} from "./dom.js";
import { questionPhoto } from "./people.js";

const MOST_CHOICES = 6;

/** @type {Record<string, string>} */
const reasons = {
  unknown: "No match",
  spoof: "A photo or a screen",
  come_closer: "Too far away",
  more_light: "Too dark",
  hold_still: "Blurred",
  uncover_face: "Partly hidden",
};

/** @param {Refusal} refusal @param {Named} who @param {number} [photo] @param {() => void} [done] */
const choice = (refusal, who, photo, done) =>
  button(
    badge(who, photo),
    async () => {
      const answer = await api("POST", `refusals/${refusal.refusal}/person`, {
        person: who.person,
      });
      const added = answer.photo
        ? "and added the picture"
        : `but did not add the picture: ${answer.error}`;
      toast(`Recorded ${who.name}'s visit, ${added}.`);
      done?.();
      if (answer.warning) questionPhoto(answer.photo, `The new photo: ${answer.warning}`);
    },
    "",
    `This is ${who.name}`,
  );

/** @param {Refusal} refusal */
async function chooseOther(refusal) {
  const everybody = await listPeople();
  const search = searchBox(show);
  const list = make("div", "stack");
  const opened = dialog("Who is this?", [search, list]);
  function show() {
    fill(
      list,
      ...everybody
        .filter((who) => fits(who, search.value))
        .slice(0, MOST_CHOICES)
        .map((who) => choice(refusal, who, who.photos[0], () => opened.close())),
    );
  }
  show();
}

/** @param {Refusal} refusal */
function tile(refusal) {
  const dismiss = button("Dismiss", () => api("DELETE", `refusals/${refusal.refusal}`));
  const face = refusal.picture
    ? picture(`refusals/${refusal.refusal}/picture`, "The face that was refused")
    : make("div", "picture", "No picture is kept");
  const facts = make(
    "div",
    "stack",
    make("h2", {}, clock(refusal.time)),
    make("p", "muted", refusal.door),
    tag(reasons[refusal.reason] ?? refusal.reason, "warn"),
  );
  const other = refusal.picture && button("Somebody else…", () => chooseOther(refusal));
  return make(
    "section",
    "card stack",
    make("div", "refused", face, facts),
    !refusal.picture &&
      make("p", "muted", "If somebody really came, correct their day under Today."),
    refusal.candidates.length > 0 && make("p", "muted", "Is it one of these?"),
    ...refusal.candidates.map((who) => choice(refusal, who, who.photo)),
    make("div", "row spread", other, dismiss),
  );
}

/** @returns {View} */
export function refusals() {
  const list = region((/** @type {{refusals: Refusal[], keep_seconds: number}} */ answer) => [
    answer.refusals.length
      ? make("div", "tiles", ...answer.refusals.map(tile))
      : empty(
          "Nobody was refused lately",
          "When a door does not recognise somebody, their picture appears here.",
        ),
    make(
      "p",
      "muted",
      `These pictures stay in the server's memory for ${answer.keep_seconds / 60} minutes. One is saved only if you say whose it is.`,
    ),
  ]);
  return {
    nodes: [
      heading(
        "Not recognised",
        "Say who it was: their visit is recorded, and the picture helps next time.",
      ),
      list.node,
    ],
    refresh: async () => list.show(await api("GET", "refusals")),
  };
}
