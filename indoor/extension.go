package indoor

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/cut"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// An Extension says that a map stands for an existing module, and what it had of
// that module when it was imported. A build changes only what differs from that,
// so it suits a copy of the module that other mods have changed too.
type Extension struct {
	Module string `json:"module"`
	// Rooms is how many rooms the module had. They have the lowest ids.
	Rooms int    `json:"rooms"`
	Sky   string `json:"sky,omitzero"`
	// Repairs are those of `kotorkit fix` that a build makes to the module first.
	Repairs []string `json:"repairs,omitempty"`
	// Checksums are those of the map's settings, by their keys.
	Checksums map[string]string `json:"checksums,omitempty"`
	// Objects are the module's, in the world, each with its id in the map.
	Objects []Object        `json:"objects,omitempty"`
	Unknown *jsontext.Value `json:",embed"`
}

// A Hook is a doorway that a room has besides those of its component, where its
// wall is open already. They are numbered after the component's and before its cuts.
type Hook struct {
	Position geom.Vec3       `json:"position"`
	Facing   float64         `json:"facing"` // the way out of the room
	Width    float64         `json:"width"`
	Unknown  *jsontext.Value `json:",embed"`
}

func withHooks(kits *kit.Library, c *kit.Component, hooks []Hook) *kit.Component {
	more := make([]kit.Hook, len(hooks))
	for i, hook := range hooks {
		more[i] = kit.Hook{Rotation: geom.Wrap(hook.Facing - 90), Edge: -1, Extra: kit.HookExtra{Width: hook.Width, Doorless: true}}
		more[i].SetPosition(hook.Position)
	}
	return kits.WithMoreHooks(c, more)
}

// cutBackdrops makes room for new rooms in the backdrops of the original ones that they are joined to.
func (l *Layout) cutBackdrops() {
	isNew := func(room *Placed) bool { return room.Component != nil && !l.Map.IsOriginal(room.Index) }
	for _, room := range l.Rooms {
		if isNew(room) || !slices.ContainsFunc(room.Doorways, func(d *Doorway) bool { return d.Other != nil && isNew(d.Other.Room) }) {
			continue
		}
		for _, other := range l.Rooms {
			if isNew(other) {
				room.Component = cut.Backdrop(l.Kits, room.Component, other.Component, other.Placement.Then(room.Placement.Inverse()))
			}
		}
	}
}

var originalChanged = diag.Kind{
	ID: "original-room-changed", Severity: diag.Error,
	Meaning: "A map that extends a module has moved or removed one of that module's rooms, or has another id. The module's scripts and saved games rely on those.",
	Remedy:  "Put it back. For a copy that you can rearrange, import the module with --content.",
}

// Extend makes the map stand for a module, whose rooms and objects it has now.
func (m *Map) Extend(module string) {
	m.ID = module
	e := &Extension{Module: module, Rooms: m.Settings.NextRoom, Sky: m.Skybox, Checksums: m.checksums()}
	for _, room := range m.Rooms {
		for _, o := range room.Extra.Objects {
			e.Objects = append(e.Objects, o.Placed(room.Placement()))
		}
	}
	slices.SortFunc(e.Objects, func(a, b Object) int { return a.ID - b.ID })
	m.Settings.Extends = e
}

func (m *Map) checksums() map[string]string {
	_, entry, _ := m.Entry()
	sums := map[string]string{}
	for key, value := range map[string]any{
		"name": m.Name, "lighting": m.Lighting, "fog": m.Settings.Fog, "sound": m.Settings.Sound, "atmosphere": m.Settings.Atmosphere, "entry": entry,
	} {
		data, _ := json.Marshal(value, json.Deterministic(true)) // saving the map reports a value that JSON cannot hold
		sums[key] = text.Hash(string(data), 8)
	}
	return sums
}

// ChangedSettings returns which of name, lighting, fog, sound, atmosphere and
// entry differ from the module that the map extends.
func (m *Map) ChangedSettings() []string {
	sums := m.checksums()
	if e := m.Settings.Extends; e != nil {
		maps.DeleteFunc(sums, func(key, sum string) bool { return e.Checksums[key] == sum })
	}
	return slices.Sorted(maps.Keys(sums))
}

// IsOriginal reports whether the room at an index is of the module that the map extends.
func (m *Map) IsOriginal(room int) bool {
	return m.Settings.Extends != nil && m.Rooms[room].Extra.ID < m.Settings.Extends.Rooms
}

// CheckOriginals returns an error if m, an edited copy of the layout's map, has
// moved or removed a room of the module that it extends, or has another id.
func (l *Layout) CheckOriginals(m *Map) error {
	e := l.Map.Settings.Extends
	if e == nil {
		return nil
	}
	if res.Fold(m.ID) != res.Fold(l.Map.ID) && res.Fold(m.ID) != res.Fold(e.Module) {
		return originalChanged.New(m.ID, "a map that extends %s has that id", e.Module)
	}
	for _, room := range l.Rooms {
		if !l.Map.IsOriginal(room.Index) {
			continue
		}
		i := slices.IndexFunc(m.Rooms, func(r Room) bool { return r.Extra.ID == room.ID })
		if i < 0 || m.Rooms[i].Placement() != room.Placement && !room.isAsInModule(m.Rooms[i].Placement()) {
			return originalChanged.New(room.String(), "it is one of the rooms of %s, which stay where they are", e.Module).
				WithRemedy("For a copy that you can rearrange, import the module with its content.")
		}
	}
	return nil
}

// isAsInModule reports whether a placement puts the room where its module has it.
func (r *Placed) isAsInModule(p geom.Placement) bool {
	const rounding = 1e-4
	return r.Component != nil && r.Component.Extra.Source.Model != "" && p.Rotation == 0 && !p.FlipX && !p.FlipY &&
		geom.Distance(p.Position, r.Component.Extra.Source.Position) < rounding
}

func (l *Layout) checkExtension() (findings diag.List) {
	e := l.Map.Settings.Extends
	if e == nil {
		return nil
	}
	if res.Fold(l.Map.ID) != res.Fold(e.Module) {
		findings.Add(originalChanged.New(l.Map.Path, "it extends %s, so its id cannot be %q", e.Module, l.Map.ID).
			On(diag.Target{Kind: diag.MapTarget, Key: "module_id"}).WithFix(diag.Fix{Label: "Use " + e.Module, Action: diag.Set, Value: e.Module}))
	}
	missing := e.Rooms
	for _, room := range l.Rooms {
		if !l.Map.IsOriginal(room.Index) {
			continue
		}
		if missing--; room.Component != nil && !room.isAsInModule(room.Placement) {
			findings.Add(originalChanged.New(room.String(), "%s has it at %.10g, neither turned nor mirrored", e.Module, room.Component.Extra.Source.Position).
				In(room.Index).Near(room.Placement.Position).On(diag.Target{Kind: diag.RoomTarget, Room: room.Index}))
		}
	}
	if missing > 0 {
		findings.Add(originalChanged.New(l.Map.Path, "it lacks %d of the rooms of %s", missing, e.Module))
	}
	return findings
}

// isAsImported reports whether an object stands where the extended module has it.
func (m *Map) isAsImported(id int, at geom.Vec3) bool {
	e := m.Settings.Extends
	return e != nil && slices.ContainsFunc(e.Objects, func(o Object) bool { return o.ID == id && geom.Distance(o.Position, at) < touchDistance })
}
