package assemble

import (
	"regexp"
	"slices"
	"strings"
)

var (
	meshID  = regexp.MustCompile(`^[CD]\d{6,9}$`)
	variant = regexp.MustCompile(`^(tmVar:)?[cgmnpr]?\|[A-Za-z]+\|`) // one name, bars and all: "c|DEL|1314_1328|"
	aside   = regexp.MustCompile(`\([Tt]ax:\d+\)`)
)

// Refs reads a list of identifiers as NCBI's tools write them, and names the
// database of each where its form or the class of the entity tells it.
func Refs(class, list string) (refs []string) {
	if strings.Contains(list, "(") {
		list = aside.ReplaceAllString(list, "")
	}
	for group := range strings.SplitSeq(list, ";") {
		ids := []string{group}
		if strings.ContainsAny(group, ",|+") && !variant.MatchString(group) && !strings.ContainsAny(group, "/>") {
			ids = strings.FieldsFunc(group, func(c rune) bool { return c == ',' || c == '|' || c == '+' })
		}
		for _, id := range ids {
			if id = strings.TrimSpace(id); id != "" && id != "-" && id != "-1" && id != "None" {
				refs = append(refs, database(strings.ToLower(class), id)+id)
			}
		}
	}
	return slices.Compact(refs)
}

func database(class, id string) string {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(class, word) })
	}
	switch number := IsNumber(id); {
	case number && has("species", "taxon", "organism"):
		return "NCBITaxon:"
	case number && has("gene", "protein") && !has("homologene", "mutation"):
		return "NCBIGene:"
	case number && has("disease") && len(id) == 6:
		return "OMIM:"
	case meshID.MatchString(id):
		return "MESH:"
	case strings.HasPrefix(id, "rs") && IsNumber(id[2:]):
		return "dbSNP:"
	case strings.HasPrefix(id, "CVCL_"):
		return "Cellosaurus:"
	}
	return ""
}

// IsRefKey reports whether a key of an annotation's own data holds identifiers.
func IsRefKey(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "identifier") || slices.Contains(refKeys, key)
}

var refKeys = []string{"cui", "mesh", "omim", "ncbi gene", "ncbi taxonomy", "concept_id", "conceptid", "db_id", "uniprot", "tmvar"}
