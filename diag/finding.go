// Package diag has the one type in which every package reports what it found,
// to the terminal, to JSON and to the editor alike.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	// Error would stop the game from loading the module, or a player from
	// walking where the map says.
	Error Severity = "error"
	// Warning would show or surprise.
	Warning Severity = "warning"
	// Note needs no action.
	Note Severity = "note"
)

// A Kind is one sort of finding. Each is declared once, as a package variable
// with literal fields, from which docs/findings.md is generated.
type Kind struct {
	ID       string
	Severity Severity
	Meaning  string // what has happened, for the manual
	Remedy   string // the way out, unless a finding has a more exact one
}

// New returns a finding of this kind about subject: a file, a resource or a room.
func (k Kind) New(subject, format string, args ...any) Finding {
	return Finding{ID: k.ID, Severity: k.Severity, Subject: subject, Message: fmt.Sprintf(format, args...), Remedy: k.Remedy}
}

// Wrap returns a finding of this kind whose message and cause are err.
func (k Kind) Wrap(subject string, err error) Finding {
	f := k.New(subject, "%v", err)
	f.cause = err
	return f
}

// Matches reports whether err is, or wraps, a finding of this kind.
func (k Kind) Matches(err error) bool {
	f, ok := errors.AsType[Finding](err)
	return ok && f.ID == k.ID
}

// A Finding is one thing that a person should know. It is also the error that a
// job returns when it cannot go on.
type Finding struct {
	ID       string     `json:"id"`
	Severity Severity   `json:"severity"`
	Subject  string     `json:"subject"`
	Message  string     `json:"message"`
	Remedy   string     `json:"remedy"`
	At       *geom.Vec3 `json:"at,omitzero"`     // the place, in the world
	Rooms    []int      `json:"rooms,omitempty"` // the rooms at fault, by their index in the map or layout
	Target   Target     `json:"target,omitzero"`
	Fix      Fix        `json:"fix,omitzero"`

	cause error
}

// Error implements error.
func (f Finding) Error() string {
	if f.Subject == "" {
		return f.Message
	}
	return f.Subject + ": " + f.Message
}

// Unwrap returns the error that the finding was made from, if any.
func (f Finding) Unwrap() error { return f.cause }

// Near returns the finding with a place.
func (f Finding) Near(p geom.Vec3) Finding {
	p = geom.RoundVec(p, 3)
	f.At = &p
	return f
}

// In returns the finding with the rooms at fault.
func (f Finding) In(rooms ...int) Finding {
	f.Rooms = rooms
	return f
}

// WithSeverity returns the finding with another severity.
func (f Finding) WithSeverity(severity Severity) Finding {
	f.Severity = severity
	return f
}

// WithRemedy returns the finding with a more exact way out.
func (f Finding) WithRemedy(format string, args ...any) Finding {
	f.Remedy = fmt.Sprintf(format, args...)
	return f
}

var failed = Kind{
	ID: "failed", Severity: Error,
	Meaning: "The job stopped on an error that has no id of its own, most often one from the operating system.",
	Remedy:  "Mend what the message names, and try again.",
}

// From returns the finding that err is or wraps, or else a general one.
func From(err error) Finding {
	if f, ok := errors.AsType[Finding](err); ok {
		return f
	}
	return failed.Wrap("", err)
}

// A List collects findings.
type List []Finding

// Add appends findings to the list.
func (l *List) Add(findings ...Finding) { *l = append(*l, findings...) }

// Count returns how many findings have this severity.
func (l List) Count(severity Severity) int {
	n := 0
	for _, f := range l {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Err returns the first finding that is an error, or nil.
func (l List) Err() error {
	if i := slices.IndexFunc(l, func(f Finding) bool { return f.Severity == Error }); i >= 0 {
		return l[i]
	}
	return nil
}

// Sorted returns the findings with errors first and without repeats, in an
// order that does not depend on how they were collected.
func (l List) Sorted() List {
	rank := map[Severity]int{Error: 0, Warning: 1, Note: 2}
	place := func(f Finding) []float64 {
		if f.At == nil {
			return nil
		}
		return f.At[:]
	}
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(rank[a.Severity], rank[b.Severity]), cmp.Compare(a.ID, b.ID),
			slices.Compare(a.Rooms, b.Rooms), cmp.Compare(a.Subject, b.Subject),
			cmp.Compare(a.Message, b.Message), slices.Compare(place(a), place(b)))
	}
	sorted := slices.SortedFunc(slices.Values(l), compare)
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return compare(a, b) == 0 })
}
