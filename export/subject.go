package export

import (
	"cmp"
	"context"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/area"
	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/erf"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
	"github.com/kotorkit/kotorkit/scene"
)

// A stage is a scene with what a picture says about it.
type stage struct {
	*scene.Scene
	title string
	marks []mark
	// plainDoors are the doorways whose doors have no model to draw.
	plainDoors []geom.Segment
}

func (s *stage) rooms() (rooms []*scene.Instance) {
	for i := range s.Instances {
		if in := &s.Instances[i]; in.Kind == scene.Room {
			rooms = append(rooms, in)
		}
	}
	return rooms
}

func entryMark(entry area.Pose) mark {
	return mark{label: "Entry", at: entry.Position, heading: &entry.Facing, entry: true}
}

// asWarnings is for faults that stop a build but not a picture.
func asWarnings(findings diag.List) diag.List {
	for i, f := range findings {
		if f.Severity == diag.Error {
			findings[i] = f.WithSeverity(diag.Warning)
		}
	}
	return findings
}

// Map returns the subject that is what a build makes of a map.
func Map(m *indoor.Map, kits *kit.Library) Subject { return mapSubject{m, kits} }

type mapSubject struct {
	*indoor.Map
	kits *kit.Library
}

func (m mapSubject) title() string { return cmp.Or(m.Name.String(), m.ID) }

// resolve fails if any room's kit or component is absent.
func (m mapSubject) resolve(ctx context.Context) (*indoor.Layout, diag.List, error) {
	if err := m.Validate(); err != nil {
		return nil, nil, err
	}
	layout, findings, err := indoor.Resolve(ctx, m.Map, m.kits)
	if err == nil && slices.ContainsFunc(layout.Rooms, func(room *indoor.Placed) bool { return room.Component == nil }) {
		err = findings.Err()
	}
	return layout, findings, err
}

func (m mapSubject) stage(ctx context.Context, options Options) (*stage, diag.List, error) {
	layout, findings, err := m.resolve(ctx)
	if err != nil {
		return nil, findings, err
	}
	if len(layout.Rooms) == 0 {
		return nil, nil, nothingToShow.New(m.title(), "the map has no rooms").WithRemedy("Place a room first.")
	}
	plan, arranged, err := build.Arrange(ctx, layout)
	if err != nil {
		return nil, findings, err
	}
	s, shown, err := plan.Scene(ctx, options.Game)
	if err != nil {
		return nil, findings, err
	}
	st := &stage{Scene: s, title: m.title(), marks: []mark{entryMark(plan.Entry.Pose)}}
	for i, door := range plan.Doors {
		if len(s.Instances[len(plan.Rows)+i].Shape.Meshes) == 0 {
			add(&st.plainDoors, door.Doorway.Span)
		}
	}
	for _, exit := range layout.Exits() {
		add(&st.marks, mark{label: "To " + exit.Module, at: exit.Doorway.Position, heading: &exit.Doorway.Heading})
	}
	return st, asWarnings(slices.Concat(findings, arranged, shown)), nil
}

func (m mapSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	module, findings, err := build.Compile(ctx, build.Options{
		Map: m.Map, Kits: m.kits, Game: options.Game, Progress: options.Progress,
		Target: options.Target, Slim: options.Slim, Compress: options.Compress,
	})
	if err != nil {
		return nil, findings, err
	}
	p := &pack{name: module.Name, title: m.title(), game: module.Target, resources: module.Resources(), installation: options.Game}
	p.writeModule = func(w io.Writer) error { return module.Write(ctx, w, options.Progress) }
	return p, append(findings, p.addWaysBack(module.Plan.Layout.Exits())...), nil
}

// Module returns the subject that is a module as it stands, with all that other
// tools have added to it. kits is needed only to package one whose map has a way
// back, and may be nil.
func Module(module *game.Module, kits *kit.Library) Subject {
	return moduleSubject{module, cmp.Or(kits, kit.NewLibrary())}
}

type moduleSubject struct {
	*game.Module
	kits *kit.Library
}

func (m moduleSubject) title(a *area.Area) string {
	return cmp.Or(m.Installation.Localized(a.ARE.Name()), m.Name)
}

func (m moduleSubject) stage(ctx context.Context, _ Options) (*stage, diag.List, error) {
	a, findings, err := area.Load(m.Module)
	if err != nil {
		return nil, findings, err
	}
	s, shown, err := scene.FromArea(ctx, a)
	st := &stage{Scene: s, title: m.title(a), marks: []mark{entryMark(a.IFO.Entry())}}
	for _, object := range a.GIT.All() {
		if link, ok := object.Link(); ok && link.Module != "" {
			add(&st.marks, mark{label: "To " + link.Module, at: object.Pose().Position})
		}
	}
	return st, asWarnings(append(findings, shown...)), err
}

func (m moduleSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	a, findings, err := area.Load(m.Module)
	if err != nil {
		return nil, findings, err
	}
	p := &pack{name: res.Fold(m.Name), title: m.title(a), game: a.Game(), resources: m.Own(), writeModule: m.writeMOD}
	p.installation = cmp.Or(m.Installation, options.Game)
	if !res.IsPlainName(p.name) {
		return nil, nil, notInstallable.New(m.Files[0], "the game cannot load a module that is called %q", m.Name)
	}
	exits, unresolved, err := m.waysBack(ctx)
	if findings.Add(unresolved...); err != nil {
		return nil, findings, err
	}
	return p, append(findings, p.addWaysBack(exits)...), nil
}

// writeMOD copies a .mod, which hides any other archives, or else makes one.
func (m moduleSubject) writeMOD(w io.Writer) error {
	if strings.EqualFold(filepath.Ext(m.Files[0]), ".mod") {
		_, err := res.File(m.Files[0]).WriteTo(w)
		return err
	}
	return erf.Write(w, erf.MOD, m.Own().Entries())
}

// waysBack returns the exits of the map that a built module carries, if any has a way back.
func (m moduleSubject) waysBack(ctx context.Context) ([]indoor.PlacedExit, diag.List, error) {
	entry, built := m.Own().Find(indoor.Stored.Name, indoor.Stored.Type)
	if !built {
		return nil, nil, nil
	}
	stored, err := indoor.LoadStored(entry)
	if err != nil || !slices.ContainsFunc(stored.Rooms, hasWayBack) {
		return nil, nil, err
	}
	layout, findings, err := mapSubject{stored, m.kits}.resolve(ctx)
	if err != nil {
		return nil, findings, err
	}
	return layout.Exits(), nil, nil
}

func hasWayBack(room indoor.Room) bool {
	return slices.ContainsFunc(room.Extra.Doorways, func(d indoor.DoorwaySetting) bool { return d.Exit != nil && d.Exit.WayBack != nil })
}

// Component returns the subject that is one room of a kit, in its own frame and
// without doors. Its package is a module of that room alone.
func Component(c *kit.Component, kits *kit.Library) Subject { return componentSubject{c, kits} }

type componentSubject struct {
	*kit.Component
	kits *kit.Library
}

func (c componentSubject) stage(context.Context, Options) (*stage, diag.List, error) {
	room, findings := componentInstance(c.Component)
	instances := []scene.Instance{room}
	for _, scenery := range c.Extra.Scenery {
		in := scene.Instance{Name: scenery.Model, Kind: scene.Scenery, Placement: geom.Placement{Position: scenery.Position}}
		var err error
		if model, ok := c.Kit.Model(kit.Models, scenery.Model); !ok {
			findings.Add(scene.LeftOut.New(c.String(), "its scenery %s is not in the kit", scenery.Model))
		} else if in.Shape, err = scene.ShapeOf(model); err != nil {
			findings.Add(diag.From(err))
		} else {
			instances = append(instances, in)
		}
	}
	return &stage{Scene: scene.New(instances), title: cmp.Or(c.Name, c.ID), marks: doorwayMarks(c.Component)}, asWarnings(findings), nil
}

func (c componentSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	m := indoor.New(indoor.PlainID("room_"+c.ID, "room"), cmp.Or(c.Name, c.ID))
	m.Add(c.Component, geom.Placement{})
	return mapSubject{m, c.kits}.pack(ctx, options)
}

// componentInstance goes without a model or a walkmesh that cannot be read.
func componentInstance(c *kit.Component) (in scene.Instance, findings diag.List) {
	in = scene.Instance{Name: c.ID, Kind: scene.Room}
	var err error
	if in.Shape, err = scene.ShapeOf(c.Model); err != nil {
		findings.Add(diag.From(err))
	}
	if in.Walkmesh, err = c.Walkmesh(); err != nil {
		findings.Add(diag.From(err))
	}
	return in, asWarnings(findings)
}

func doorwayMarks(c *kit.Component) (marks []mark) {
	doorways, _ := c.Doorways() // componentInstance reports a walkmesh that cannot be read
	for i, d := range doorways {
		if d.Hook == i {
			marks = append(marks, mark{at: d.Position, heading: &d.Heading})
		}
	}
	return marks
}

// Kit returns the subject that is all rooms of a kit, side by side. It has no package.
func Kit(k *kit.Kit) Subject { return kitSubject{k} }

type kitSubject struct{ *kit.Kit }

// kitGap is the space between the rooms of a kit, in metres.
const kitGap = 5

// stage sets the rooms out in rows, from north to south.
func (k kitSubject) stage(ctx context.Context, _ Options) (*stage, diag.List, error) {
	var instances []scene.Instance
	var findings diag.List
	var corner geom.Vec3
	columns, deepest := int(math.Ceil(math.Sqrt(float64(len(k.Components))))), 0.0
	for i, c := range k.Components {
		if i%columns == 0 {
			corner, deepest = geom.Vec3{0, corner[1] - deepest, 0}, 0
		}
		in, more := componentInstance(c)
		findings.Add(more...)
		box := geom.BoxOf(geom.Vec3{})
		if in.Shape != nil {
			box.Join(in.Shape.Box)
		}
		if in.Walkmesh != nil {
			box.Join(in.Walkmesh.Box())
		}
		in.Placement.Position = corner.Sub(geom.Vec3{box.Min[0], box.Max[1], 0})
		if in.Walkmesh != nil {
			in.Walkmesh = in.Walkmesh.Placed(in.Placement)
		}
		instances = append(instances, in)
		corner[0], deepest = corner[0]+box.Size()[0]+kitGap, max(deepest, box.Size()[1]+kitGap)
	}
	return &stage{Scene: scene.New(instances), title: cmp.Or(k.Name, k.ID)}, findings, ctx.Err()
}

func (k kitSubject) pack(context.Context, Options) (*pack, diag.List, error) {
	return nil, nil, unknownFormat.New(k.ID, "a kit is not something that the game installs").
		WithRemedy("Export a map that is made of the kit, or one of its rooms with --component.")
}
