"""gensim's Doc2Vec.infer_vector, 50 epochs at d=128: CORPUS TEXT.tsv

Only inference is timed, so the model gets the briefest training.
"""

import sys
from pathlib import Path

from common import THREADS, print_report, timed
from corpus import lines, load
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from gensim.utils import simple_preprocess

texts = load(sys.argv[1]).text.values()
documents = [TaggedDocument(simple_preprocess(text), [tag]) for tag, text in enumerate(texts)]
model = Doc2Vec(documents, vector_size=128, window=10, min_count=2, epochs=1, workers=THREADS)
with timed():
    for line in lines(Path(sys.argv[2]))[1:]:
        model.infer_vector(simple_preprocess(line.split("\t")[1]), epochs=50)
print_report()
