package extract

import (
	"cmp"
	"errors"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// A report gives one finding for each resource that could not be had, with all
// who needed it.
type report struct {
	plain  diag.List
	needs  map[missingResource][]string
	damage error // set once a whole archive of the game turns out to be damaged
}

// A missingResource is a finding before it says who needed its subject.
type missingResource struct {
	kind             diag.Kind
	subject, message string
}

func (r *report) add(findings ...diag.Finding) { r.plain.Add(findings...) }

func (r *report) need(kind diag.Kind, subject, message string, neededBy ...string) {
	if r.needs == nil {
		r.needs = map[missingResource][]string{}
	}
	key := missingResource{kind, subject, message}
	r.needs[key] = append(r.needs[key], neededBy...)
}

func (r *report) absent(file string, neededBy ...string) {
	r.need(absentResource, file, "neither the module nor the game has it", neededBy...)
}

func (r *report) unreadable(file string, err error, neededBy ...string) {
	r.stopFor(err)
	message := err.Error()
	if f, ok := errors.AsType[diag.Finding](err); ok {
		file, message = f.Subject, f.Message
	}
	r.need(unreadableResource, file, message, neededBy...)
}

// stopFor ends the extraction if err shows that a whole archive is damaged.
func (r *report) stopFor(err error) { r.damage = cmp.Or(r.damage, game.Damage(err)) }

func (r *report) findings() diag.List {
	findings := slices.Clone(r.plain)
	for missing, neededBy := range r.needs {
		slices.Sort(neededBy)
		findings.Add(missing.kind.New(missing.subject, "%s (needed by %s)", missing.message, diag.Some(slices.Compact(neededBy))))
	}
	return findings.Sorted()
}

var errUnportable = errors.New("no file can have this name on every system")

// checkName fails for a resource name that cannot be a kit file's.
func checkName(name string) error {
	if !safefile.IsPortable(name+".ext") || name == "" || name[0] == '.' {
		return errUnportable
	}
	return nil
}
