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
	// File is the path in the project of a texture that is from there.
	File string
}

// NewAlias returns the alias of an image that no kit has.
func NewAlias(name string, t res.Type, image res.Data, txi []byte) Alias {
	return Alias{Name: name, From: res.NewSet([]res.Entry{
		{ID: res.NewID(name, t), Origin: "look", Data: image},
		{ID: res.NewID(name, res.TXI), Origin: "look", Data: res.Memory(txi)},
	})}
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

// Name returns the name for the texture that identity describes, and whether it has been added.
func (a *Aliases) Name(identity string) (name string, known bool) {
	name = "look_" + text.Hash(identity, 10)
	_, known = a.byName.Load(name)
	return name, known
}

// Add returns the name for the texture that identity describes. create is called if it is new.
func (a *Aliases) Add(identity string, create func(name string) Alias) string {
	name, known := a.Name(identity)
	if !known {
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
