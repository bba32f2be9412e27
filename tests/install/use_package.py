"""Uses an installed package, and each library that it loads. Usage: use_package.py PHOTOS"""

import importlib.resources
import os
import re
import subprocess
import sys
from pathlib import Path

import spectroface

photos = Path(sys.argv[1])
photo = photos / "person-002/1.jpg"


def loaded():
    return set(re.findall(r"/\S+\.so\b\S*", Path("/proc/self/maps").read_text()))


def command(*arguments):
    return subprocess.check_output(["spectroface", *arguments], text=True)


assert Path(spectroface.__file__).is_relative_to(sys.prefix)
assert importlib.resources.files(spectroface).joinpath("py.typed").is_file()
assert spectroface.__version__ in command("--version")

with subprocess.Popen(
    ["spectroface", "serve", "served.db", "--listen", "127.0.0.1:0"],
    stdout=subprocess.PIPE,
    stderr=subprocess.STDOUT,
    text=True,
) as server:
    assert any("http://127.0.0.1:" in line for line in server.stdout)
    server.terminate()

with spectroface.Gallery("people.db", create=True, method="elastic") as gallery:
    gallery.enroll_all(photos)
    assert "person-002" in command("identify", "people.db", photo)
    command("detect", photo, "--out", "faces")  # libvips writes the picture
    assert gallery.identify(photo)[0].name == "person-002"
    gallery.rebuild("pca")  # OpenBLAS
    if Path(os.environ["SPECTROFACE_MODELS"]).exists():
        gallery.rebuild("network")
        assert "person-002" in command("identify", "people.db", photo)
        assert any("site-packages/onnxruntime" in library for library in loaded())
