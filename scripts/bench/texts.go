package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evpipe/evpipe/formats/stream"
)

// The sizes of the texts at full scale, in documents.
const (
	abstracts = 1500
	papers    = 12
	corpus    = 900 // as many as ge11 has to train on
)

type text struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// sample is a file of the first texts that meet a rule. Its room is what it still lacks.
type sample struct {
	file *os.File
	room int
	err  error
}

func (b *bench) sample(name string, size int) *sample {
	file, err := os.Create(b.path(name + ".jsonl"))
	return &sample{file, b.scaled(size), err}
}

func (b *bench) scaled(n int) int { return int(math.Ceil(b.Scale * float64(n))) }

func (s *sample) add(t text) {
	if s.room > 0 && s.err == nil {
		s.room--
		s.err = json.NewEncoder(s.file).Encode(t)
	}
}

func (s *sample) close() error {
	if s.err == nil && s.room > 0 {
		s.err = fmt.Errorf("the unlabelled text is %d documents short for %s", s.room, filepath.Base(s.file.Name()))
	}
	return errors.Join(s.err, s.file.Close())
}

// writeTexts takes the first unlabelled documents that meet each rule:
//
//	genes    abstracts with at least two words that are HGNC symbols
//	tenfold  ten times as many of those, filled up with the others if they run out
//	large    the first 9,000 of those, to be labelled and trained on
//	small    every tenth of those
//	cancer   abstracts that say cancer, tumour or carcinoma at least three times
//	any      abstracts of any kind, for the PubMed file
//	papers   full papers
//
// No text is taken twice, nor one whose PMID is in an annotated corpus.
func (b *bench) writeTexts() error {
	symbols, err := b.geneSymbols()
	if err != nil {
		return err
	}
	sentence, full := b.sample("sentence", 1), b.sample("papers", papers)
	genes, tenfold := b.sample("genes", abstracts), b.sample("tenfold", 10*abstracts)
	cancer, anyKind := b.sample("cancer", abstracts), b.sample("any", abstracts)
	large, small := b.sample("large", 10*corpus), b.sample("small", corpus)
	addTenfold := func(t text) {
		if tenfold.add(t); large.room%10 == 1 {
			small.add(t)
		}
		large.add(t)
	}
	sentence.add(text{"sentence", "IL-4 does not induce CD23 expression."})
	abstractFiles := []string{"pubmed-abstracts", "pubmed-abstracts-nopmid"}
	return errors.Join(
		b.eachUnseen(abstractFiles, func(t text) bool {
			if symbols.count(t.Text) >= 2 {
				genes.add(t)
				addTenfold(t)
			}
			if cancer.room > 0 && aboutCancer(t.Text) {
				cancer.add(t)
			}
			anyKind.add(t)
			return tenfold.room+cancer.room > 0
		}),
		b.eachUnseen(abstractFiles, func(t text) bool {
			if symbols.count(t.Text) < 2 {
				addTenfold(t)
			}
			return tenfold.room > 0
		}),
		b.eachUnseen([]string{"pubmed-fulltext"}, func(t text) bool {
			full.add(t)
			return full.room > 0
		}),
		sentence.close(), full.close(), genes.close(), tenfold.close(), cancer.close(), anyKind.close(), large.close(), small.close(),
		b.writePubMed(),
		b.linkCorpus("train", "train", 1), b.linkCorpus("tenth", "train", 10), b.linkCorpus("devel", "devel", 1))
}

func aboutCancer(s string) bool {
	s = strings.ToLower(s)
	return strings.Count(s, "cancer")+strings.Count(s, "tumo")+strings.Count(s, "carcinoma") >= 3
}

type symbolSet map[string]bool

func (b *bench) geneSymbols() (symbolSet, error) {
	table, err := os.ReadFile(filepath.Join(b.Data, "lexicon", "hgnc.tsv"))
	symbols := symbolSet{}
	for line := range strings.Lines(string(table)) {
		if cells := strings.SplitN(line, "\t", 3); len(cells) == 3 {
			symbols[cells[1]] = true
		}
	}
	return symbols, err
}

// count takes "IL-4" and "Stat3" for symbols, but no word in lower case, such as "was".
func (symbols symbolSet) count(s string) (n int) {
	for word := range strings.FieldsSeq(s) {
		if word != strings.ToLower(word) && symbols[strings.ToUpper(strings.ReplaceAll(strings.Trim(word, ".,;:()"), "-", ""))] {
			n++
		}
	}
	return n
}

var (
	number = regexp.MustCompile(`\d+`)
	crc    = crc64.MakeTable(crc64.ECMA)
)

// eachUnseen visits the unlabelled texts that are new, while visit returns true.
func (b *bench) eachUnseen(names []string, visit func(text) bool) error {
	annotated, seen := map[string]bool{}, map[uint64]bool{}
	files, err := filepath.Glob(b.path("data/corpora/*/*/*.txt"))
	for _, file := range files {
		annotated[number.FindString(filepath.Base(file))] = true
	}
	for _, name := range names {
		err = errors.Join(err, eachText(filepath.Join(b.Data, "unlabelled", name+".jsonl.zst"), func(t text) bool {
			sum := crc64.Checksum([]byte(t.Text), crc)
			if seen[sum] || annotated[strings.TrimPrefix(t.ID, "PMID-")] {
				return true
			}
			seen[sum] = true
			return visit(t)
		}))
	}
	return err
}

// eachText visits the documents of a stream, while visit returns true.
func eachText(path string, visit func(text) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	plain, err := stream.Uncompress(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for lines := json.NewDecoder(plain); ; {
		var t text
		switch err := lines.Decode(&t); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case !visit(t):
			return nil
		}
	}
}

// linkCorpus makes NAME.standoff of the first 1/nth of a split of ge09.
func (b *bench) linkCorpus(name, split string, nth int) error {
	texts, err := filepath.Glob(b.path("data/corpora/ge09/" + split + "/*.txt"))
	if len(texts) == 0 {
		return fmt.Errorf("%s has no corpora/ge09/%s", b.Data, split)
	}
	folder := b.path(name + ".standoff")
	err = errors.Join(err, os.Mkdir(folder, 0o777))
	const fewest = 20 // fewer teach the trainers too little to run
	for _, file := range texts[:min(len(texts), max(fewest, b.scaled(len(texts)/nth)))] {
		for _, extension := range []string{".txt", ".a1", ".a2"} {
			file := strings.TrimSuffix(file, ".txt") + extension
			err = errors.Join(err, os.Symlink(file, filepath.Join(folder, filepath.Base(file))))
		}
	}
	return err
}
