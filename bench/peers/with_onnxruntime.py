"""The two models called plainly on ONNX Runtime, with OpenCV to decode and warp."""

import cv2
import numpy as np
import onnxruntime
from peer import LEAST_SCORE, LEAST_SIDE, OVERLAP, Array, Recogniser, serve
from with_opencv import read

STRIDES = (8, 16, 32)
OUTPUTS = [f"{kind}_{stride}" for stride in STRIDES for kind in ("cls", "obj", "bbox", "kps")]
PORTRAIT = np.array([38.29 + 51.7j, 73.53 + 51.5j, 56.03 + 71.74j, 41.55 + 92.37j, 70.73 + 92.2j])


def align(photo: Array, landmarks: Array) -> Array:
    """The least-squares similarity, with points as complex numbers."""
    points = landmarks[:, 0] + 1j * landmarks[:, 1]
    centred = points - points.mean()
    turn = np.vdot(centred, PORTRAIT) / np.vdot(centred, centred)
    shift = PORTRAIT.mean() - turn * points.mean()
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    portrait: Array = cv2.warpAffine(photo, matrix, (112, 112))
    return portrait


class OnnxRuntime(Recogniser):
    def version(self) -> str:
        return f"ONNX Runtime {onnxruntime.__version__}"

    def load_models(self, detector: str, recogniser: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.detector = onnxruntime.InferenceSession(detector, options)
        self.recogniser = onnxruntime.InferenceSession(recogniser, options)

    def detect(self, photo: Array, least_side: float) -> list[Array]:
        name, shape = self.detector.get_inputs()[0].name, self.detector.get_inputs()[0].shape
        height, width = (
            fixed if isinstance(fixed, int) else (side + 31) // 32 * 32
            for fixed, side in zip(shape[2:], photo.shape, strict=False)
        )
        scale = max(photo.shape[0] / height, photo.shape[1] / width, 1)
        seen = cv2.resize(photo, None, fx=1 / scale, fy=1 / scale) if scale > 1 else photo
        blob = np.zeros((1, 3, height, width), np.float32)
        blob[0, :, : seen.shape[0], : seen.shape[1]] = seen.transpose(2, 0, 1)
        outputs = iter(self.detector.run(OUTPUTS, {name: blob}))
        boxes, scores, landmarks = [], [], []
        for stride in STRIDES:
            cls, obj, box, points = (next(outputs)[0] for _ in range(4))
            score = np.sqrt(cls[:, 0] * obj[:, 0])
            for cell in np.flatnonzero(score >= LEAST_SCORE):
                place = np.array(divmod(cell, width // stride)[::-1])
                size = np.exp(box[cell, 2:]) * stride
                if size.prod() * scale**2 < least_side**2:
                    continue
                boxes.append([*(place + box[cell, :2]) * stride - size / 2, *size])
                scores.append(float(score[cell]))
                landmarks.append((place + points[cell].reshape(5, 2)) * stride * scale)
        return [landmarks[i] for i in cv2.dnn.NMSBoxes(boxes, scores, LEAST_SCORE, OVERLAP)]

    def embed(self, path: str, shrink: int) -> list[Array]:
        photo, name = read(path, shrink), self.recogniser.get_inputs()[0].name
        portraits = (align(photo, points) for points in self.detect(photo, LEAST_SIDE / shrink))
        blobs = (cv2.dnn.blobFromImage(portrait, swapRB=True) for portrait in portraits)
        return [self.recogniser.run(None, {name: blob})[0][0] for blob in blobs]


onnxruntime.disable_telemetry_events()
serve(OnnxRuntime())
