"""Features, bases and stages, checked with NumPy; and methods written in Python."""

import numpy as np
import pytest

import spectroface


@pytest.fixture(scope="module")
def samples(crops):
    return spectroface.load(crops, cropped=True)


@pytest.mark.parametrize(
    "spec", ["pca", "lda", "algebraic", "error-face:stack=2", "covariance", "covariance-lda"]
)
def test_features_follow_from_the_basis(samples, spec):
    method = spectroface.Extractor(spec + (",", ":")[":" not in spec] + "size=24x32", samples)
    basis, z = method.basis(), method.stages(samples[0].face)["face"] - method.mean()
    expected = ((basis @ z) ** 2 if "covariance" in spec else basis * z).sum(axis=(1, 2))
    error = method.features(samples[0].face) - expected
    assert np.abs(error).max() < 1e-4 * np.abs(expected).max()


def test_pca_agrees_with_numpy(samples):
    pca = spectroface.Extractor("pca:features=3", samples)
    faces = np.array([pca.stages(s.face)["face"].ravel() for s in samples], float)
    assert np.allclose(pca.mean().ravel(), faces.mean(axis=0))
    axes = np.linalg.svd(faces - faces.mean(axis=0), full_matrices=False)[2][:3]
    assert np.allclose(np.abs(axes @ pca.basis().reshape(3, -1).T), np.eye(3), atol=1e-3)


@pytest.mark.parametrize(("padding", "side"), [("on", 64), ("off", 32)])
def test_the_spectrum_is_that_of_the_low_band(samples, padding, side):
    method = spectroface.Extractor(f"spectroface:padding={padding}")
    stages = method.stages(samples[0].face)
    assert list(stages) == ["head", "normalised", "low-band", "spectrum", "spectroface"]
    magnitudes = np.abs(np.fft.fftshift(np.fft.fft2(stages["low-band"], (side, side))))[1:, 1:]
    expected = 255 * np.log1p(magnitudes / 2000) / np.log1p(255 * 1024 / 2000)
    assert np.abs(stages["spectrum"] - expected).max() < 3
    assert np.array_equal(stages["spectroface"].ravel(), method.features(samples[0].face))


def test_the_vote_and_what_has_no_numbers_to_give(samples):
    face = samples[0].face
    vote, ninth = spectroface.Extractor("vote"), spectroface.Extractor("vote:features=9")
    assert np.array_equal(vote.features(face)[8 * 960 : 9 * 960], ninth.features(face))
    assert "region-12" in vote.stages(face)
    with pytest.raises(spectroface.ArgumentError, match="no basis"):
        vote.basis()
    with pytest.raises(spectroface.ArgumentError, match="needs photos"):
        spectroface.Extractor("pca")


def test_a_function_is_called_once_a_face_and_scores_as_the_method_it_wraps(samples):
    method, seen = spectroface.Extractor("spectroface"), []

    def wrapped(face):
        seen.append(face)
        return method.features(face)

    mine, ours = (spectroface.evaluate(samples, method=m) for m in (wrapped, "spectroface"))
    assert mine.trials == ours.trials and mine.method == "wrapped"
    assert len(seen) == len(samples)
    assert mine.compare(ours) == spectroface.Comparison(0, 1, len(ours.trials), 0, 0)


def test_fit_sees_only_the_enrolled_faces_of_each_run(samples):
    fitted = []

    def fit(faces, people):
        training = [spectroface.Sample(str(p), f) for f, p in zip(faces, people, strict=True)]
        fitted.append((faces, spectroface.Extractor("lda", training)))

    options = {"per_person": 2, "splits": 3}
    mine = spectroface.evaluate(
        samples, method=lambda f: fitted[-1][1].features(f), fit=fit, **options
    )
    assert mine.trials == spectroface.evaluate(samples, method="lda", **options).trials
    assert all(trial.probe.face not in fitted[trial.run][0] for trial in mine.trials)


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (lambda face: 1 / 0, ZeroDivisionError, "zero"),
        (lambda face: None, TypeError, "cast"),
        (lambda face: np.fft.fft2(face), TypeError, "complex"),
        (lambda face: [], spectroface.LimitError, "0 features"),
        (lambda face: [np.nan], spectroface.ArgumentError, "not finite"),
        (lambda face: np.ones(face.image.sum() % 50 + 1), spectroface.ArgumentError, "for another"),
    ],
)
def test_a_faulty_function_reaches_the_caller(samples, function, kind, words):
    with pytest.raises(kind, match=words):
        spectroface.evaluate(samples, method=function)
