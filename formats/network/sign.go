package network

import (
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// sign says which way one thing moves another. Signs multiply.
type sign int

const (
	decreases sign = -1
	regulates sign = 0 // in no known direction
	increases sign = 1
)

func (s sign) String() string { return []string{"decreases", "regulates", "increases"}[s+1] }

// mentions reports whether a type's name holds one of some word stems.
func mentions(name string, stems ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(name, stem) })
}

// signOf tells from a type's name whether it is a kind of regulation, and of which sign.
func signOf(eventType string) (s sign, isRegulation bool) {
	switch {
	case mentions(eventType, "negative", "inhibit", "inactivat", "deactivat", "repress", "suppress", "decreas", "downregul", "down_regul", "down-regul"):
		return decreases, true
	case mentions(eventType, "positive", "activat", "induc", "stimul", "increas", "cataly", "upregul", "up_regul", "up-regul"):
		return increases, true
	}
	return regulates, mentions(eventType, "regulat")
}

// supplyOf tells what a process does to the amount of the thing that undergoes
// it, which matters where the process is a cause: if the breakdown of A raises
// B, then A lowers B.
func supplyOf(eventType string) sign {
	switch {
	case mentions(eventType, "express", "transcription", "translation", "synthes"):
		return increases
	case mentions(eventType, "catabol", "degrad", "breakdown"):
		return decreases
	}
	return regulates
}

var (
	agentRoles   = []string{"cause", "agent", "instrument", "controller", "regulator", "catalyst"}
	patientRoles = []string{"theme", "participant", "target", "patient", "controlled", "substrate"}
)

// sides sorts an event's arguments into those that act and those that are acted
// on. Sites and the like are neither. Where no role is known, all are patients.
func sides(e *doc.Event) (agents, patients []doc.Arg) {
	var others []doc.Arg
	for _, a := range e.Args {
		switch role := strings.ToLower(a.Role); {
		case slices.Contains(agentRoles, role):
			agents = append(agents, a)
		case slices.Contains(patientRoles, role):
			patients = append(patients, a)
		case !strings.HasSuffix(role, "site") && !strings.HasSuffix(role, "loc"):
			others = append(others, a)
		}
	}
	if patients == nil {
		return agents, others
	}
	return agents, patients
}
