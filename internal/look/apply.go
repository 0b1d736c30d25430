package look

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// Looks are those of a map.
type Looks struct {
	Sources
	// Path names the map in findings.
	Path string
	Map  Look
	// Rooms has a look for each of the level's first rows.
	Rooms []Look
}

// Apply gives each room of a level its look, together with its scenery and its
// pieces. The error is only ctx's.
func (a Looks) Apply(ctx context.Context, l *level.Level) (findings diag.List, err error) {
	replacements := map[string]replacement{}
	findings = a.check(l, level.NoRoom, a.Map, replacements)
	looks := make([]Look, len(a.Rooms))
	for row, own := range a.Rooms {
		findings.Add(a.check(l, row, own, replacements)...)
		looks[row] = own.Over(a.Map)
	}
	if tint, ok := a.Map.tint(); ok {
		for k := range tint {
			l.Settings.Lighting[k] = min(1, l.Settings.Lighting[k]*tint[k])
		}
	}
	return findings, parallel.For(ctx, len(l.Rooms), func(row int) error {
		if room := l.Rooms[row]; room.Geometry != nil && room.Owner != level.NoRoom && !looks[room.Owner].IsZero() {
			room.Geometry = a.geometry(room, looks[room.Owner], replacements)
			_, _ = scene.ShapeOf(room.Model) // made while all cores are at work; a build reports a fault
		}
		return nil
	})
}

// tint returns the look's tint, and whether it is sound and changes anything.
func (l Look) tint() (geom.Vec3, bool) {
	tint := geom.Vec3(*cmp.Or(l.Tint, &gamefile.Color{1, 1, 1}))
	return tint, isTint(tint) && tint != geom.Vec3{1, 1, 1}
}

func isTint(v geom.Vec3) bool { return slices.Min(v[:]) >= 0 && slices.Max(v[:]) <= MaxTint }

// check reports what is wrong with the look of a room or, for [level.NoRoom],
// of the map. It adds the look's replacements to those that are known.
func (a Looks) check(l *level.Level, row int, look Look, replacements map[string]replacement) (findings diag.List) {
	if look.IsZero() {
		return nil
	}
	subject := a.Path
	if row != level.NoRoom {
		subject = l.Rooms[row].String()
	}
	if look.Tint != nil && !isTint(geom.Vec3(*look.Tint)) {
		findings.Add(badLook.New(subject, "its tint is %v", *look.Tint).WithRemedy("Give red, green and blue from 0 to %d, where 1 changes nothing.", MaxTint))
	}
	textures, meshes, whole := namesIn(l, row)
	look = look.WithTextures(nil)
	for _, old := range slices.Sorted(maps.Keys(look.Textures)) {
		value := look.Textures[old]
		if replacements[value] == nil {
			var err error
			if replacements[value], err = a.replacement(value); err != nil {
				findings.Add(badLook.New(subject, "%s cannot take the place of %s: %v", value, old, err))
			}
		}
		// A restyled map lists all of a kit's textures, for rooms that are yet to come.
		if whole && !slices.Contains(textures, old) && (row != level.NoRoom || !a.anyKitHas(old)) {
			findings.Add(staleLook.New(subject, "it has no texture %q to replace", old).Suggest(old, textures))
		}
	}
	for _, name := range look.Hide {
		if whole && !contains(meshes, name) {
			findings.Add(staleLook.New(subject, "it has no mesh %q to hide", name).Suggest(name, meshes))
		}
	}
	for i, f := range findings {
		if findings[i] = f.On(diag.Target{Kind: diag.MapTarget, Key: "look"}); row != level.NoRoom {
			findings[i] = f.In(row).On(diag.Target{Kind: diag.RoomTarget, Room: row, Key: "look"})
		}
	}
	return findings
}

// namesIn returns the textures and the meshes of a room with all that it owns,
// or of every row. whole is false if a model is not at hand.
func namesIn(l *level.Level, row int) (textures, meshes []string, whole bool) {
	seen := map[*level.Model]bool{}
	for _, room := range l.Rooms {
		switch {
		case room.Owner == level.NoRoom || row != level.NoRoom && room.Owner != row:
			continue
		case room.Geometry == nil:
			return nil, nil, false
		case seen[room.Model]:
			continue
		}
		seen[room.Model] = true
		model, err := room.Model.Load()
		if err != nil {
			return nil, nil, false
		}
		for _, ref := range model.Textures() {
			textures = append(textures, ref.Name)
		}
		for mesh := range model.Meshes() {
			meshes = append(meshes, mesh.Node.Name)
		}
	}
	return textures, meshes, true
}

// A change is what a look does to one model.
type change struct {
	textures map[string]string
	tint     geom.Vec3 // of its lights
	hide     []string
}

// variants are a geometry's other looks. Each lasts while some level has it.
type variants struct {
	sync.Mutex
	byChange map[string]weak.Pointer[level.Geometry]
}

var variantsOf = level.Derive(func(*level.Geometry) (*variants, error) {
	return &variants{byChange: map[string]weak.Pointer[level.Geometry]{}}, nil
})

// geometry returns a row's geometry with a look. Rows that look the same share one.
func (a Looks) geometry(room *level.Room, look Look, replacements map[string]replacement) *level.Geometry {
	from := room.Model
	model, err := from.Load()
	k, isKit := from.Source.Owner.(*kit.Kit)
	if err != nil || !isKit {
		return room.Geometry // a build reports a model that cannot be read
	}
	c := change{textures: map[string]string{}, tint: geom.Vec3{1, 1, 1}}
	tint, tinted := look.tint()
	if tinted {
		c.tint = tint
	}
	if room.Kind != level.Piece && len(drawnOf(model, look.Hide)) > 0 {
		c.hide = look.Hide
	}
	multiplies := c.hide == nil && slices.Max(c.tint[:]) <= 1 // a brighter texel is clamped
	for _, ref := range model.Textures() {
		if replace := replacements[look.Textures[ref.Name]]; replace != nil {
			c.textures[ref.Name], multiplies = replace(k), multiplies && ref.Role != mdl.RoleLightmap
		}
		if ref.Role == mdl.RoleLightmap && tinted {
			c.textures[ref.Name] = a.tinted(k, cmp.Or(c.textures[ref.Name], ref.Name), tint)
		}
	}
	if len(c.textures)+len(c.hide) == 0 && !tinted {
		return room.Geometry
	}
	key := fmt.Sprint(c)
	known, _ := variantsOf(room.Geometry)
	known.Lock()
	defer known.Unlock()
	g := known.byChange[key].Value()
	if g == nil {
		g = room.WithModel(&level.Model{
			Name: from.Name, Path: from.Path, Source: from.Source, Cut: from.Cut, Lightmaps: from.Lightmaps, Original: from,
			Load: sync.OnceValues(func() (*mdl.Model, error) { return c.apply(model) }),
		})
		g.Model.Tint, g.Model.OnlyTinted = &c.tint, multiplies
		known.byChange[key] = weak.Make(g)
	}
	return g
}

func (c change) apply(model *mdl.Model) (_ *mdl.Model, err error) {
	if len(c.hide) > 0 {
		if model, err = model.WithHidden(drawnOf(model, c.hide)); err != nil {
			return nil, err
		}
	}
	return model.Edit(mdl.Changes{Tint: &c.tint, Textures: func(name string) string { return c.textures[name] }})
}

// drawnOf returns the meshes with these names that a model draws.
func drawnOf(model *mdl.Model, names []string) (meshes []*mdl.Mesh) {
	for mesh := range model.Meshes() {
		if mesh.Drawn && contains(names, mesh.Node.Name) {
			meshes = append(meshes, mesh)
		}
	}
	return meshes
}
