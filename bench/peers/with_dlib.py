"""dlib's HOG detector and ResNet, as in its face_recognition.py example."""

import dlib
import face_recognition_models as files
import numpy as np
from peer import Array, Recogniser, serve
from PIL import Image


class Dlib(Recogniser):
    def version(self) -> str:
        return f"dlib {dlib.__version__}"

    def load_models(self, detector: str, recogniser: str) -> None:
        self.detector = dlib.get_frontal_face_detector()
        self.landmarks = dlib.shape_predictor(files.pose_predictor_five_point_model_location())
        self.recogniser = dlib.face_recognition_model_v1(files.face_recognition_model_location())

    def embed(self, path: str, shrink: int) -> list[Array]:
        with Image.open(path) as image:
            image.draft("RGB", (image.width // shrink, image.height // shrink))
            photo = np.array(image.convert("RGB"))
        # Doubling the photo finds faces from 40 pixels, which is not asked of a shrunk one.
        doublings = int(shrink == 1)
        shapes = (self.landmarks(photo, box) for box in self.detector(photo, doublings))
        return [np.array(self.recogniser.compute_face_descriptor(photo, s)) for s in shapes]


serve(Dlib())
