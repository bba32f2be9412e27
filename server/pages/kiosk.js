// The kiosk: sends the camera's frames to the server, and tells the person at the door what happened.
// The server names a face only once the visit is stored, so a greeting is a receipt.
import { api, ApiError, messageOf, sleep, storedKey, storeKey, takeFromAddress } from "./api.js";
import { isRunning, snapshot, startCamera } from "./camera.js";
import { clock, fill, find } from "./dom.js";

const FRAME_PERIOD = 100; // milliseconds, like the others
const ANSWER_TIMEOUT = 5000;
const GREETING_TIME = 2500;
const RETRY_DELAY = 1000;
const REMEMBERED_VISITS = 100;

/** @typedef {[mood: string, title: string, detail: string]} Message */

/** @type {Record<string, Message>} by a face's advice or state */
const messages = {
  nobody: [
    "idle",
    "Look at the camera",
    "Come close. Your name shows that you are clocked in or out.",
  ],
  checking: ["idle", "One moment…", "Keep looking at the camera."],
  come_closer: ["advice", "Come closer", "Your face should fill the middle of the screen."],
  more_light: ["advice", "More light, please", "Turn towards the light."],
  hold_still: ["advice", "Hold still", "Look straight at the camera."],
  uncover_face: ["advice", "Show your whole face", "Face the camera, with no mask or sunglasses."],
  unknown: ["refused", "Not recognised", "Nothing was recorded. Try again, or ask for help."],
  spoof: [
    "refused",
    "Please come in person",
    "This looks like a photo or a screen. Nothing was recorded.",
  ],
};

/** @type {Record<number, Message>} by HTTP status */
const faults = {
  0: [
    "fault",
    "The server cannot be reached",
    "Nothing is being recorded. Please sign in another way.",
  ],
  401: [
    "fault",
    "This kiosk is not set up",
    "An administrator can make a link for it, under Settings.",
  ],
  429: ["fault", "Too many tries", "Nothing is being recorded. Wait a minute, or ask for help."],
  503: [
    "fault",
    "The server cannot reach its records",
    "Nothing is being recorded. Please sign in another way.",
  ],
};

const outlines = { checking: "#fff", named: "#3ddc84", unknown: "#ff6b60", spoof: "#ff6b60" };

const video = /** @type {HTMLVideoElement} */ (find("video"));
const overlay = /** @type {HTMLCanvasElement} */ (find("canvas"));
const audio = new AudioContext();
const stream = Math.random().toString(36).slice(2); // tells this device's frames from another's

/** @type {string[]} the latest visits that have had their chime */
let greeted = [];
let greetedAt = -Infinity;
let lastNamedAt = -Infinity;

/** @param {number[]} pitches in hertz, played in turn */
function chime(...pitches) {
  if (audio.state !== "running") return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + 0.13 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

/** @param {Message} message */
function say([mood, title, detail]) {
  if (find("h1").textContent === title && find("main p").textContent === detail) return;
  if (mood === "refused") chime(294, 220);
  document.body.dataset.mood = mood;
  fill(find("h1"), title);
  fill(find("main p"), detail);
}

/** @param {SeenFace[]} faces */
function outline(faces) {
  overlay.width = video.videoWidth * 2;
  overlay.height = video.videoHeight * 2;
  const pen = /** @type {CanvasRenderingContext2D} */ (overlay.getContext("2d"));
  pen.scale(2, 2);
  pen.lineWidth = 3;
  for (const face of faces) {
    pen.strokeStyle = outlines[face.state];
    pen.beginPath();
    pen.roundRect(...face.box, 16);
    pen.stroke();
  }
}

/** @param {SeenFace[]} named */
function noteArrivals(named) {
  const visits = named.map((face) => `${face.person} ${face.time}`);
  const arrived = visits.filter((visit) => !greeted.includes(visit));
  lastNamedAt = performance.now();
  if (arrived.length === 0) return;
  chime(660, 880);
  greeted = [...greeted, ...arrived].slice(-REMEMBERED_VISITS);
  greetedAt = lastNamedAt;
}

/** @param {SeenFace[]} named @returns {Message} */
function greeting(named) {
  const names = new Intl.ListFormat("en").format(named.map((face) => face.name ?? ""));
  return ["good", `Hello, ${names}`, `Recorded at ${clock(named[0].time ?? "")}.`];
}

/** @param {number} time */
const isRecent = (time) => performance.now() - time < GREETING_TIME;

/** The message is for the nearest face, unless somebody behind it has just been recognised. A
 * greeting lingers only while nobody is in view, so the next person cannot take it as theirs.
 * @param {SeenFace[]} faces */
function respond(faces) {
  outline(faces);
  const [nearest] = faces.sort((a, b) => b.box[2] - a.box[2]);
  const named = faces.filter((face) => face.state === "named");
  if (named.length > 0) noteArrivals(named);
  if (named.length > 0 && (named[0] === nearest || isRecent(greetedAt))) say(greeting(named));
  else if (nearest) say(messages[nearest.advice] ?? messages[nearest.state]);
  else if (!isRecent(lastNamedAt)) say(messages.nobody);
}

async function sendFrame() {
  if (!storedKey()) throw new ApiError("no key", 401);
  if (!isRunning(video)) await startCamera(video, 640);
  const frame = await snapshot(video);
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT);
  const answer = await api("POST", `frames?stream=${stream}`, frame, { signal });
  fill(find("#door"), answer.door);
  fill(find("#clock"), clock(answer.time));
  respond(answer.faces);
}

/** @param {unknown} error */
function showFault(error) {
  outline([]);
  fill(find("#clock"));
  const known = error instanceof ApiError && faults[error.status];
  say(known || ["fault", "Nothing is being recorded", messageOf(error)]);
}

const keepAwake = () => navigator.wakeLock?.request().catch(() => undefined);
const takeKey = () => storeKey(takeFromAddress("key") ?? storedKey());

// Browsers allow sound and full screen only after a touch.
find("#start").onclick = () => {
  audio.resume();
  document.documentElement.requestFullscreen?.().catch(() => undefined);
  find("#start").hidden = true;
};
document.onfullscreenchange = () => {
  find("#start").hidden = Boolean(document.fullscreenElement);
};
document.onvisibilitychange = keepAwake;
addEventListener("hashchange", takeKey);
takeKey();
keepAwake();

for (;;) {
  const pace = sleep(FRAME_PERIOD);
  await sendFrame().catch((error) => {
    showFault(error);
    return sleep(RETRY_DELAY);
  });
  await pace;
}
