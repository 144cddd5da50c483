package standoff

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

const byteOrderMark = "\uFEFF"

// line is one annotation, as it was written.
type line struct {
	file   string
	number int
	given  bool // from an .a1 file

	id, typ string
	span    doc.Span  // of a T line, with the text that the line claims
	trigger string    // of an E line
	args    []doc.Arg // whatever else the line refers to
	value   string    // of an A, M or N line
	text    string    // of an N or # line
}

// kind is the first character of the id.
func (l *line) kind() byte { return l.id[0] }

func (l *line) errorf(format string, args ...any) error {
	return doc.Bad(l.file, l.number, fmt.Errorf(format, args...))
}

// shapes shows what follows the id in each kind of line.
var shapes = map[byte]string{
	'T': "TYPE START END<tab>TEXT",
	'E': "TYPE:TRIGGER ROLE:ID ...",
	'R': "TYPE ROLE:ID ROLE:ID",
	'*': "TYPE ID ID ...",
	'A': "TYPE ID [VALUE]",
	'M': "TYPE ID [VALUE]",
	'N': "TYPE ID DATABASE:KEY<tab>TEXT",
	'#': "TYPE ID<tab>TEXT",
}

// parseLines parses the content of an annotation file.
func parseLines(file, content string, given bool) ([]line, error) {
	lines := make([]line, 0, strings.Count(content, "\n")+1)
	number := 0
	for text := range strings.Lines(strings.TrimPrefix(content, byteOrderMark)) {
		number++
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		l := line{file: file, number: number, given: given}
		if err := l.parse(text); err != nil {
			return nil, doc.Bad(file, number, err)
		}
		lines = append(lines, l)
	}
	return lines, nil
}

func (l *line) parse(text string) error {
	shape, known := shapes[text[0]]
	if !known {
		return fmt.Errorf("%.40q is no annotation: a line starts with T, E, R, A, M, N, * or #", text)
	}
	if strings.Contains(text, "\r") {
		return errors.New("a carriage return stands inside the line: save the file with LF or CRLF line ends")
	}
	if end := strings.IndexAny(text, " \t"); end > 0 {
		l.id = text[:end]
		if l.parseBody(strings.TrimSpace(text[end:])) {
			return nil
		}
	}
	return fmt.Errorf("%.60q does not have the form ID<tab>%s", text, shape)
}

func (l *line) parseBody(body string) (ok bool) {
	if strings.IndexByte("TN#", l.kind()) >= 0 {
		body, l.text, _ = strings.Cut(body, "\t")
	}
	fields := strings.Fields(body)
	l.typ, fields = fields[0], fields[1:]
	switch l.kind() {
	case 'T':
		l.span.Text = l.text
		return l.parseOffsets(strings.Join(fields, " "))
	case 'E':
		l.typ, l.trigger, ok = cutReference(l.typ)
		return ok && l.parseArgs(fields)
	case 'R':
		return len(fields) > 0 && l.parseArgs(fields)
	case '*':
		for _, ref := range fields {
			l.args = append(l.args, doc.Arg{Ref: ref})
		}
		return len(fields) > 0
	}
	if len(fields) == 0 {
		return false
	}
	l.args, l.value = []doc.Arg{{Ref: fields[0]}}, strings.Join(fields[1:], " ")
	return l.kind() != 'N' || l.value != ""
}

func (l *line) parseOffsets(offsets string) bool {
	var fragments []doc.Range
	for fragment := range strings.SplitSeq(offsets, ";") {
		from, to, _ := strings.Cut(strings.TrimSpace(fragment), " ")
		start, badStart := strconv.Atoi(from)
		end, badEnd := strconv.Atoi(to)
		if badStart != nil || badEnd != nil {
			return false
		}
		if fragments == nil {
			l.span.Start, l.span.End = start, end
		}
		l.span.Start, l.span.End = min(l.span.Start, start), max(l.span.End, end)
		fragments = append(fragments, doc.Range{Start: start, End: end})
	}
	if len(fragments) > 1 {
		l.span.Fragments = fragments
	}
	return true
}

func (l *line) parseArgs(fields []string) bool {
	l.args = make([]doc.Arg, len(fields))
	for i, field := range fields {
		role, ref, ok := cutReference(field)
		if !ok {
			return false
		}
		l.args[i] = doc.Arg{Role: role, Ref: ref}
	}
	return true
}

func cutReference(field string) (name, ref string, ok bool) {
	colon := strings.LastIndexByte(field, ':')
	return field[:max(colon, 0)], field[colon+1:], colon > 0 && colon < len(field)-1
}

// numberedRoles are those that the shared tasks number even where no plain one
// stands beside them.
var numberedRoles = []string{"Theme", "Cause", "Site", "CSite", "Participant", "Product", "Instrument"}

// splitNumbers turns Theme2 into Theme and 2. The number of any other role is a
// part of its name (Arg1, CO2), unless the event also has that role without it.
func splitNumbers(args []doc.Arg) []doc.Arg {
	roles := map[string]bool{}
	for _, a := range args {
		roles[a.Role] = true
	}
	for i, a := range args {
		role := strings.TrimRight(a.Role, "0123456789")
		if digits := a.Role[len(role):]; digits != "" && digits[0] != '0' && (roles[role] || slices.Contains(numberedRoles, role)) {
			if n, err := strconv.Atoi(digits); err == nil {
				args[i].Role, args[i].N = role, n
			}
		}
	}
	return args
}
