"""Tags and parses a stream with spaCy, in one thread and at its fastest setting."""

import json
import os
import sys

for library in "OMP", "OPENBLAS", "MKL", "BLIS":  # read when numpy is imported
    os.environ[library + "_NUM_THREADS"] = "1"

import spacy
from thinc.api import NumpyOps, set_current_ops

set_current_ops(NumpyOps(use_blis=False))
nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
with open(sys.argv[1], encoding="utf-8") as lines:
    for _ in nlp.pipe((json.loads(line)["text"] for line in lines), batch_size=16):
        pass
