package gamefile

import (
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A GIT lists what stands in an area when it is first entered.
type GIT struct{ *gff.File }

// NewGIT returns an empty and silent area. It serves both games.
func NewGIT() GIT { return GIT{newFile("GIT", res.K1)} }

// Objects returns the entries of one kind. Changes to them change the file.
func (g GIT) Objects(kind Kind) []Object { return kind.Objects(g.Root.List(kind.List())) }

// Objects returns the entries of the kind's list as objects.
func (k Kind) Objects(list gff.List) []Object {
	var objects []Object
	for _, entry := range list {
		objects = append(objects, Object{k, entry})
	}
	return objects
}

// All returns the entries of every kind.
func (g GIT) All() []Object {
	var objects []Object
	for _, kind := range ListedKinds() {
		objects = append(objects, g.Objects(kind)...)
	}
	return objects
}

// Add puts each object at the end of its list.
func (g GIT) Add(objects ...Object) {
	for _, o := range objects {
		g.Root.Append(o.Kind.List(), o.Struct)
	}
}
