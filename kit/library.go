package kit

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
)

// A Library is the kits that maps can use.
type Library struct {
	// Modules, if set before the library is used, makes a kit in memory from a
	// module of the game, for maps that name one as a kit. Each module is asked
	// for once.
	Modules func(ctx context.Context, module string) (*Kit, error)

	kits     []*Kit
	zipped   []zipped
	modules  sync.Map // module name to *moduleKit
	variants sync.Map // variantKey to *Component
}

// NewLibrary returns a library of these kits, which must be in no other.
func NewLibrary(kits ...*Kit) *Library {
	library := &Library{kits: kits}
	for _, k := range kits {
		k.library = library
	}
	return library
}

// Open finds the kits at each path: a folder of kits, one kit's folder, or a
// kit's JSON file. It reads only their JSON. What it must skip is a finding.
// Once ctx ends, it finds no more.
func Open(ctx context.Context, paths ...string) (*Library, diag.List) {
	var found search
	for _, path := range paths {
		found.path(ctx, filepath.Clean(path))
	}
	return found.library()
}

// Kits returns the library's kits, in the order of their folders and names.
func (l *Library) Kits() []*Kit { return l.kits }

// Kit returns the kit with this id or else this name, in any letter case.
func (l *Library) Kit(name string) (*Kit, error) {
	for _, label := range []func(*Kit) string{
		func(k *Kit) string { return k.ID },
		func(k *Kit) string { return k.Name },
		func(k *Kit) string { return filepath.Base(k.Dir) },
	} {
		if i := slices.IndexFunc(l.kits, func(k *Kit) bool { return sameName(label(k), name) }); i >= 0 {
			return l.kits[i], nil
		}
	}
	for _, z := range l.zipped {
		if z.holds(name) {
			return nil, UnknownKit.New(name, "this kit is still zipped, in %s", z.path).WithRemedy("%s", zippedKit.Remedy)
		}
	}
	var known []string
	for _, k := range l.kits {
		known = append(known, k.ID)
	}
	return nil, UnknownKit.New(name, "no kit has this id or name").Suggest(name, known)
}

type moduleKit struct {
	sync.Mutex
	kit *Kit
	err error
}

// Module returns the kit made from a module of the game.
func (l *Library) Module(ctx context.Context, name string) (*Kit, error) {
	if l.Modules == nil {
		return nil, UnknownKit.New(name, "this kit is a module of the game, and no game is at hand").
			WithRemedy("Name the game's folder with --game.")
	}
	stored, _ := l.modules.LoadOrStore(strings.ToLower(name), new(moduleKit))
	module := stored.(*moduleKit)
	module.Lock()
	defer module.Unlock()
	if module.kit == nil && module.err == nil {
		k, err := l.Modules(ctx, name)
		if ctx.Err() != nil {
			return nil, ctx.Err() // says nothing about the module, so it is not kept
		}
		if module.kit, module.err = k, err; err == nil {
			k.library = l
		}
	}
	return module.kit, module.err
}

// textureKit returns the kit with this name, which may be a module that was asked
// for already, or nil.
func (l *Library) textureKit(name string) *Kit {
	if k, err := l.Kit(name); err == nil {
		return k
	}
	stored, ok := l.modules.Load(strings.ToLower(name))
	if !ok {
		return nil
	}
	module := stored.(*moduleKit)
	module.Lock()
	defer module.Unlock()
	return module.kit
}

// Skybox returns the sky with this name. The preferred kits are searched first.
func (l *Library) Skybox(name string, preferred ...*Kit) (*Model, bool) {
	for _, k := range slices.Concat(preferred, l.kits) {
		if sky, ok := k.Model(Skyboxes, strings.TrimSpace(name)); ok {
			return sky, true
		}
	}
	return nil, false
}
