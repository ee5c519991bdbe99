"""In EyeTrax's environment: takes VIDEO TARGETS.csv FACE_MODEL, prints what `dwellmark track` prints."""

import json
import sys

import cv2
import numpy as np
from eyetrax import GazeEstimator

video, targets, face_model = sys.argv[1:]
estimator, capture = GazeEstimator(face_landmarker_model=face_model), cv2.VideoCapture(video)
frames = []
while (image := capture.read()[1]) is not None:
    features, blink = estimator.extract_features(image)
    frames.append((capture.get(cv2.CAP_PROP_POS_MSEC), None if blink else features))

# Like Dwellmark, it is spared the first third of each target, while the eyes arrive.
labelled = [
    (features, point)
    for start, end, *point in np.loadtxt(targets, delimiter=",", skiprows=1)
    for t, features in frames
    if features is not None and start + (end - start) / 3 <= t < end
]
estimator.train(*map(np.array, zip(*labelled, strict=True)))
for t, features in frames:
    x, y = (None, None) if features is None else estimator.predict([features])[0].tolist()
    print(json.dumps({"t": t, "x": x, "y": y}))
estimator.close()
