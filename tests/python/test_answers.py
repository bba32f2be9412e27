"""The package's answers are the command line's."""

from pathlib import Path

import pytest
from conftest import command, real
from PIL import Image

import spectroface


def assert_same(answer, line):
    assert (answer.status, answer.name, answer.id) == (line["status"], line["name"], line["id"])
    assert list(answer.box) == line["box"]
    assert answer.score == pytest.approx(line["score"])
    assert answer.stranger_rate == pytest.approx(line["stranger_rate"])
    assert [c.name for c in answer.candidates] == [c["name"] for c in line["candidates"]]


def assert_identified_alike(gallery, photos):
    answers = [answer for photo in photos for answer in gallery.identify(photo)]
    for answer, line in zip(answers, command("identify", "people.db", *photos), strict=True):
        assert_same(answer, line)
    return answers


def test_identify_with_several_faces_and_one_person_twice(gallery, door):
    photos = [Image.open(photo) for photo in (door[0], door[1], door[1])]
    group = Image.new("L", (photos[0].width * 3, photos[0].height))
    for i, photo in enumerate(photos):
        group.paste(photo, (i * photo.width, 0))
    group.save("group.png")
    answers = assert_identified_alike(gallery, [*door, "group.png"])
    assert all(answers[:3]) and not answers[4]
    assert sorted(answer.status for answer in answers[5:]) == ["match", "match", "unknown"]


def test_the_network_on_real_photos(models):
    people = sorted(real("caltech").glob("*/"))[:3]
    with spectroface.Gallery("people.db", create=True) as gallery:
        for person in people[:2]:
            gallery.enroll(min(person.iterdir()), person.name)
        assert gallery.info().method == "network"
        photos = [max(person.iterdir()) for person in people]
        answers = assert_identified_alike(gallery, photos)
        assert [answer.name for answer in answers] == [people[0].name, people[1].name, None]
        assert gallery.identify(Image.open(photos[0]))[0].name == people[0].name
        assert [list(face.box) for face in spectroface.detect(photos[0])] == [
            line["box"] for line in command("detect", photos[0])
        ]


def test_each_method_is_evaluated_with_its_own_detector(models):
    """Beside another method, the command must give what either gives alone."""
    rows = [
        f"{photo},{p.name}"
        for p in sorted(real("caltech").glob("*/"))[:3]
        for photo in sorted(p.iterdir())[:2]
    ]
    Path("few.csv").write_text("\n".join(["path,name", *rows]))
    methods = "elastic", "network"
    trials = [
        t for m in methods for t in spectroface.evaluate("few.csv", method=m, splits=1).trials
    ]
    options = "--splits 1 --trials --method elastic --method network"
    lines = command("eval", "few.csv", *options.split())
    assert [t.score for t in trials] == pytest.approx([line["score"] for line in lines])


def test_a_cropped_gallery_takes_crops_and_nearest_is_not_true(crops):
    with spectroface.Gallery("people.db", create=True, method="pca") as gallery:
        gallery.enroll_all(crops, cropped=True)
        (answer,) = assert_identified_alike(gallery, [crops / "person-002/1.jpg"])
    assert (answer.status, answer.name, bool(answer)) == ("nearest", "person-002", False)


@pytest.mark.parametrize("photo", [0, 1])
def test_verify_and_compare(gallery, staff, door, photo):
    answer = gallery.verify(door[photo], "person-001")
    assert_same(answer, *command("verify", "people.db", "person-001", door[photo]))
    pair = staff / "person-001/0.jpg", door[photo]
    compared, (line,) = spectroface.compare(*pair), command("compare", *pair)
    assert (compared.status, compared.score) == (line["status"], pytest.approx(line["score"]))
    assert bool(answer) == bool(compared) == (photo == 0)


def test_no_face_is_a_no_but_a_wrong_name_is_an_error(gallery, door):
    wall = Image.new("L", (200, 200), 128)
    assert gallery.identify(wall) == []
    for answer in gallery.verify(wall, "person-001"), spectroface.compare(door[0], wall):
        assert answer.status == "no_face" and not answer
    with pytest.raises(spectroface.NotFoundError, match="person-001"):
        gallery.verify(wall, "persn-001")


def test_explain_gives_the_answer_and_regions_of_the_face(gallery, door):
    explanation = gallery.explain(door[0])
    assert explanation.answer == gallery.identify(door[0])[0]
    height, width = explanation.face.image.shape
    assert all(r.x < width and r.y < height for r in explanation.regions)
    assert sum(r.candidate == 0 for r in explanation.regions) > len(explanation.regions) / 2
    assert repr(explanation.answer).startswith("Answer(status='match', name='person-001'")


def test_evaluate(crops):
    options = {"cropped": True, "people": 4, "splits": 3, "seed": 5}
    reports = [spectroface.evaluate(crops, method=m, **options) for m in ("algebraic", "elastic")]
    words = "--cropped --people 4 --splits 3 --seed 5 --method algebraic --method elastic"
    lines = command("eval", crops, *words.split())
    for report, line in zip(reports, lines, strict=True):
        keys = "rank1", "rank1_low", "rank1_high", "eer", "strangers"
        figures = [*report.rank1, report.eer, report.strangers]
        assert figures == pytest.approx([line[key] for key in keys])
    assert reports[0].matched is None and reports[1].matched.value == pytest.approx(
        lines[1]["matched"]
    )
    assert reports[1].compare(reports[0]).p_value == pytest.approx(lines[1]["rank1_p"])


def test_evaluate_on_two_sets(staff, door):
    probes = door[0].parents[1]
    report = spectroface.evaluate(staff, probes, strangers=[door[-1]])
    lines = command(
        "eval", "--enroll", staff, "--probe", probes, "--strangers", door[-1], "--trials"
    )
    assert [(t.probe.path, t.status, t.rank, t.nearest.name) for t in report.trials] == [
        (line["file"], line["status"], line["rank"], line["nearest"]) for line in lines
    ]


def test_a_change_of_detector_or_to_crops_elsewhere_is_followed_at_once(crops, models):
    photo = min(min(real("caltech").glob("*/")).iterdir())
    with spectroface.Gallery("people.db", create=True, method="elastic") as gallery:
        gallery.enroll(photo, "Ann")
    with spectroface.Gallery("people.db") as gallery:
        (before,) = assert_identified_alike(gallery, [photo])
        command("rebuild", "people.db", "--method", "network")
        (after,) = assert_identified_alike(gallery, [photo])
        assert before.box != after.box
    with spectroface.Gallery("crops.db", create=True, method="elastic") as gallery:
        gallery.identify(photo)
        command("enroll", "crops.db", crops, "--cropped", "--method", "elastic")
        assert gallery.identify(photo)[0].box[2:] == Image.open(photo).size


@pytest.mark.parametrize("wrong", [{"false_match": 0}, {"top": -1}, {"min_size": -1}])
def test_a_wrong_option_is_named(gallery, door, wrong):
    with pytest.raises(spectroface.ArgumentError, match=next(iter(wrong))):
        gallery.identify(door[0], **wrong)
