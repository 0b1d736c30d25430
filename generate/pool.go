package generate

import (
	"context"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

// A templatePool is the templates that a job may use.
type templatePool struct {
	templates []*template
	kits      []*kit.Kit  // those that were asked for and have a template
	required  []*template // once for each time that it must appear
	subject   string      // names the kits in findings
}

// allKits returns the library's kits, and the modules that the layout uses as kits.
func allKits(layout *indoor.Layout) []*kit.Kit {
	kits := slices.Clone(layout.Kits.Kits())
	for _, k := range ownKits(layout) {
		if !slices.Contains(kits, k) {
			kits = append(kits, k)
		}
	}
	return kits
}

// ownKits returns the kits that the layout has rooms of.
func ownKits(layout *indoor.Layout) []*kit.Kit {
	return slices.DeleteFunc(layout.UsedKits(), func(k *kit.Kit) bool { return k.ID == kit.EmbeddedID })
}

// MaxLoadedModels is how many components' models are read when no kit is named. The kits of a whole
// game have over a thousand, which would take seconds and fill the memory.
const MaxLoadedModels = 300

// kitsWithinModelLimit returns the layout's own kits, and as many others as [MaxLoadedModels] allows.
func kitsWithinModelLimit(layout *indoor.Layout) []*kit.Kit {
	own := ownKits(layout)
	components := len(componentsOf(own))
	return slices.DeleteFunc(allKits(layout), func(k *kit.Kit) bool {
		if slices.Contains(own, k) {
			return false
		}
		components += len(k.Components)
		return components > MaxLoadedModels
	})
}

func componentsOf(kits []*kit.Kit) []*kit.Component {
	var components []*kit.Component
	for _, k := range kits {
		components = append(components, k.Components...)
	}
	return components
}

// chooseKits returns the named kits, or without names the usual ones.
func chooseKits(library *kit.Library, names []string, usual []*kit.Kit) ([]*kit.Kit, error) {
	if len(names) == 0 {
		return usual, nil
	}
	var kits []*kit.Kit
	for _, name := range names {
		k, err := library.Kit(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(kits, k) {
			kits = append(kits, k)
		}
	}
	return kits, nil
}

// newTemplatePool prepares the components of kits that have a doorway, less those to
// exclude, and those to include.
func newTemplatePool(ctx context.Context, library *kit.Library, kits []*kit.Kit, include, exclude []string) (*templatePool, diag.List, error) {
	banned, err := findAll(library, kits, exclude)
	if err != nil {
		return nil, nil, err
	}
	components := slices.DeleteFunc(componentsOf(kits), func(c *kit.Component) bool { return len(c.Hooks) == 0 || slices.Contains(banned, c) })
	pool := &templatePool{subject: kitNames(kits)}
	templates := make([]*template, len(components))
	errs, err := parallel.Try(ctx, len(components), func(i int) (err error) {
		templates[i], err = usableTemplate(components[i])
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	for i, p := range templates {
		if errs[i] != nil {
			findings.Add(diag.From(errs[i]))
		} else if pool.templates = append(pool.templates, p); !slices.Contains(pool.kits, p.Kit) {
			pool.kits = append(pool.kits, p.Kit)
		}
	}
	for _, name := range include {
		if err := pool.require(library, kits, name, banned); err != nil {
			return nil, findings, err
		}
	}
	return pool, findings, nil
}

func usableTemplate(c *kit.Component) (*template, error) {
	p, err := templateOf(c)
	if err == nil {
		_, err = c.Model.Load()
	}
	if err != nil {
		return nil, leftOut.New(c.String(), "it cannot be read: %v", err)
	}
	if len(p.passable) == 0 {
		return nil, leftOut.New(c.String(), "it has no doorway that a player can walk to")
	}
	return p, nil
}

func (pool *templatePool) require(library *kit.Library, kits []*kit.Kit, name string, banned []*kit.Component) error {
	found, err := find(library, kits, name)
	if err != nil {
		return err
	}
	if slices.Contains(banned, found[0]) {
		return BadRequest.New(name, "this room is both to appear and not to appear")
	}
	p, err := usableTemplate(found[0])
	if err != nil {
		return BadRequest.New(found[0].String(), "this room is to appear, but %s", diag.From(err).Message)
	}
	pool.required = append(pool.required, p)
	return nil
}

// find returns the component "kit/component", or each with this name in kits.
func find(library *kit.Library, kits []*kit.Kit, name string) ([]*kit.Component, error) {
	if kitName, rest, ok := strings.Cut(name, "/"); ok {
		k, err := library.Kit(kitName)
		if err != nil {
			return nil, err
		}
		kits, name = []*kit.Kit{k}, rest
	}
	var found []*kit.Component
	for _, k := range kits {
		if c, err := k.Component(name); err == nil {
			found = append(found, c)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	var known []string
	for _, c := range componentsOf(kits) {
		known = append(known, c.ID)
	}
	return nil, kit.UnknownComponent.New(kitNames(kits), "there is no component %q", name).Suggest(name, known)
}

func findAll(library *kit.Library, kits []*kit.Kit, names []string) ([]*kit.Component, error) {
	var all []*kit.Component
	for _, name := range names {
		found, err := find(library, kits, name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func kitNames(kits []*kit.Kit) string {
	var ids []string
	for _, k := range kits {
		ids = append(ids, k.ID)
	}
	return diag.Some(ids)
}

// mostDoorways returns how many doorways the best connected template has.
func (pool *templatePool) mostDoorways() int {
	most := 0
	for _, p := range slices.Concat(pool.templates, pool.required) {
		most = max(most, len(p.passable))
	}
	return most
}

// hasDestinations reports whether any template is not a corridor. If none is, corridors must do
// for the ends of branches.
func (pool *templatePool) hasDestinations() bool {
	return slices.ContainsFunc(pool.templates, func(p *template) bool { return !p.corridor })
}

// hasThroughDestinations reports whether any template that is not a corridor leads on.
func (pool *templatePool) hasThroughDestinations() bool {
	return slices.ContainsFunc(pool.templates, func(p *template) bool { return !p.corridor && len(p.passable) > 1 })
}
