"""Greets whoever stands before a webcam, and draws their names.

Usage: python webcam.py GALLERY [CAMERA_NUMBER | FILE]. It needs opencv-python; Esc ends it.
"""

import sys

import cv2

import spectroface

source = sys.argv[2] if len(sys.argv) > 2 else "0"
camera = cv2.VideoCapture(int(source) if source.isdigit() else source)
if not camera.isOpened():
    sys.exit(f"cannot open the camera {source}")

with spectroface.Gallery(sys.argv[1]) as gallery, spectroface.Tracker(gallery) as tracker:
    while cv2.waitKey(1) != 27:
        more, frame = camera.read()
        if not more:
            break
        for event in tracker.feed(frame, order="bgr"):
            if event.kind == "arrive" and event.status == "match":
                print(f"Hello, {event.name}")
        for track in tracker.tracks():
            x, y, width, height = track.box
            cv2.rectangle(frame, (x, y), (x + width, y + height), (0, 255, 0), 2)
            label = track.name or track.advice or track.state
            cv2.putText(frame, label, (x, y - 8), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 255, 0), 2)
        cv2.imshow("Spectroface", frame)
