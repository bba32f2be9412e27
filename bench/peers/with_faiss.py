"""FAISS's exact index on random vectors, which take it as long as any."""

import faiss
import numpy as np
from peer import serve


class Faiss:
    def version(self) -> str:
        return f"FAISS {faiss.__version__}"

    def fill(self, people: str, dimensions: str) -> int:
        """Returns the bytes that a person takes."""
        self.random = np.random.default_rng(1)
        self.index = faiss.IndexFlatIP(int(dimensions))
        self.index.add(self.random.standard_normal((int(people), self.index.d), np.float32))
        return int(self.index.code_size)

    def search(self, probes: str) -> int:
        vectors = self.random.standard_normal((int(probes), self.index.d), np.float32)
        return len(self.index.search(vectors, 2)[1])


faiss.omp_set_num_threads(1)
serve(Faiss())
