"""FaceDetectorYN and FaceRecognizerSF, as in OpenCV's tutorial on them."""

import cv2
from peer import LEAST_SCORE, LEAST_SIDE, OVERLAP, Array, Recogniser, serve

SHRINKING = {1: cv2.IMREAD_COLOR, 2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4}


def read(path: str, shrink: int) -> Array:
    photo: Array | None = cv2.imread(path, SHRINKING[shrink])
    if photo is None:
        raise OSError(f"cannot read {path}")
    return photo


class OpenCV(Recogniser):
    def version(self) -> str:
        return f"OpenCV {cv2.__version__}"

    def load_models(self, detector: str, recogniser: str) -> None:
        self.detector = cv2.FaceDetectorYN.create(detector, "", (320, 320), LEAST_SCORE, OVERLAP)
        self.recogniser = cv2.FaceRecognizerSF.create(recogniser, "")

    def embed(self, path: str, shrink: int) -> list[Array]:
        photo = read(path, shrink)
        if self.detector.getInputSize() != photo.shape[1::-1]:
            self.detector.setInputSize(photo.shape[1::-1])
        faces = self.detector.detect(photo)[1]
        return [
            self.recogniser.feature(self.recogniser.alignCrop(photo, face))[0]
            for face in ([] if faces is None else faces)
            if face[2] * face[3] * shrink**2 >= LEAST_SIDE**2
        ]


cv2.setNumThreads(1)
if __name__ == "__main__":
    serve(OpenCV())
