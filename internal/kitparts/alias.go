package kitparts

import (
	"sync"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// An Alias is a texture that a kit's models know by a made-up name: a project's
// file, a tinted lightmap or another kit's texture.
type Alias struct {
	// From has the texture under Name. It may be a [*kit.Kit].
	From res.Source
	Name string
}

// Aliases are those of one kit. A name is a hash of what it stands for, so it
// never means anything else, and all the kit's models can share one [Source].
type Aliases struct{ byName sync.Map }

var aliasesOf = kit.Derive(func(*kit.Kit) (*Aliases, error) { return new(Aliases), nil })

// AliasesOf returns a kit's aliases.
func AliasesOf(k *kit.Kit) *Aliases {
	a, _ := aliasesOf(k)
	return a
}

// Add returns the name for the texture that identity describes. create is called if it is new.
func (a *Aliases) Add(identity string, create func(name string) Alias) string {
	name := "look_" + text.Hash(identity, 10)
	if _, known := a.byName.Load(name); !known {
		a.byName.LoadOrStore(name, create(name))
	}
	return name
}

// Get returns what a name stands for.
func (a *Aliases) Get(name string) (Alias, bool) {
	stored, _ := a.byName.Load(name)
	alias, ok := stored.(Alias)
	return alias, ok
}

// Find implements [res.Source].
func (a *Aliases) Find(name string, types ...res.Type) (res.Entry, bool) {
	if alias, ok := a.Get(name); ok {
		return alias.From.Find(alias.Name, types...)
	}
	return res.Entry{}, false
}
