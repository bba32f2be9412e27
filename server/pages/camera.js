// The browser's camera.

/** @type {Record<string, string>} */
const faults = {
  NotAllowedError: "Allow this page to use the camera, in the browser's address bar.",
  NotFoundError: "This device has no camera. Connect one.",
  NotReadableError: "Another program is using the camera. Close it.",
};

/** @param {HTMLVideoElement} video @param {number} width to ask for */
export async function startCamera(video, width) {
  if (!navigator.mediaDevices) throw new Error("Browsers offer the camera only to https:// pages.");
  const wanted = { video: { facingMode: "user", width, height: width * 0.75 } };
  video.srcObject = await navigator.mediaDevices.getUserMedia(wanted).catch((error) => {
    throw new Error(faults[error.name] ?? `The camera did not start: ${error.message}`);
  });
  await video.play();
}

/** @param {HTMLVideoElement} video */
const tracksOf = (video) =>
  video.srcObject instanceof MediaStream ? video.srcObject.getTracks() : [];

/** @param {HTMLVideoElement} video */
export const isRunning = (video) => tracksOf(video).some((track) => track.readyState === "live");

/** @param {HTMLVideoElement} video */
export const stopCamera = (video) => tracksOf(video).forEach((track) => track.stop());

const canvas = document.createElement("canvas");

/** The present frame as a JPEG. A muted camera gives none, though it still shows its last one.
 * @param {HTMLVideoElement} video @returns {Promise<Blob>} */
export function snapshot(video) {
  canvas.width = tracksOf(video).some((track) => track.muted) ? 0 : video.videoWidth;
  canvas.height = video.videoHeight;
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("The camera sends no picture."))),
      "image/jpeg",
      0.9,
    ),
  );
}
