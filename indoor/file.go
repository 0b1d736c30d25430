package indoor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// The limits of a map.
const (
	MaxRooms   = 5000
	MaxObjects = 10_000
	MaxText    = 1024 // bytes in a name, a note or a label
	// MaxTexts is the bytes in all of those together. A module has each in ten languages.
	MaxTexts = 1 << 20
	// MaxNameTexts leaves room for each language of the game in both genders, many times over.
	MaxNameTexts = 512
)

// Stored is the resource under which a built module carries its own map.
var Stored = res.NewID("kotorkit_map", res.TXT)

// A dialect is the habits of the builder that wrote a map. The zero value is
// today's. Each builder opens only its own, so a map is saved as it was read.
type dialect struct {
	camelCaseID bool // "moduleId", as the 2022 builder has it
	byName      bool // rooms name kits and components by their display names
}

// mapFile is a map as JSON has it.
type mapFile struct {
	OldID    *string        `json:"moduleId,omitzero"`
	ID       *string        `json:"module_id,omitzero"`
	Name     Name           `json:"name"`
	Lighting Color          `json:"lighting"`
	Skybox   string         `json:"skybox"`
	Warp     string         `json:"warp"`
	IsK2     *bool          `json:"target_game_type,omitzero"`
	Settings *Settings      `json:"kotorkit,omitzero"`
	Rooms    []Room         `json:"rooms"`
	Embedded []Embedded     `json:"embedded_components,omitempty"`
	Unknown  jsontext.Value `json:",embed"`
}

// Load reads the map file at path.
func Load(path string) (*Map, error) {
	if !strings.EqualFold(filepath.Ext(path), mapExt) {
		path = disk.Spelled(path) // the project goes by the real name, and not by MYBASE~1.IND
	}
	data, err := jsonfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unreadableMap.Wrap(path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, unreadableMap.Wrap(path, err)
	}
	m, err := Decode(path, data)
	if err == nil {
		m.RestoreKeys()
	}
	return m, err
}

// LoadStored reads the map that a module carries as its resource [Stored].
func LoadStored(entry res.Entry) (*Map, error) {
	origin := entry.Origin + "/" + entry.String()
	data, err := entry.Bytes()
	if err != nil {
		return nil, unreadableMap.Wrap(origin, err)
	}
	return Decode(origin, data)
}

// Decode reads a map in any dialect. path says where it came from.
func Decode(path string, data []byte) (*Map, error) {
	blank := New("test01", "") // the Toolset's defaults
	file := mapFile{Name: blank.Name, Lighting: blank.Lighting}
	if err := jsonfile.Decode(data, &file); err != nil {
		return nil, unreadableMap.Wrap(path, err)
	}
	if file.Rooms == nil {
		return nil, unreadableMap.New(path, `this is not a map: it has no "rooms"`).WithRemedy("Name an .indoor file.")
	}
	m := &Map{
		ID:   cmp.Or(file.Warp, *cmp.Or(file.ID, file.OldID, &blank.ID)),
		Name: file.Name, Lighting: file.Lighting, Skybox: file.Skybox,
		Rooms: file.Rooms, Embedded: file.Embedded, Path: path, unknown: file.Unknown,
	}
	m.dialect.camelCaseID = file.OldID != nil && file.ID == nil
	m.dialect.byName = m.dialect.camelCaseID || slices.ContainsFunc(m.Rooms, func(r Room) bool { return strings.Contains(r.Kit+r.Component, " ") })
	if file.Settings != nil {
		m.Settings = *file.Settings
	}
	if file.IsK2 != nil {
		m.Target = res.K1
		if *file.IsK2 {
			m.Target = res.K2
		}
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	m.assignIDs()
	return m, nil
}

// Validate returns an error if the map holds a value that no map can have.
// Whether it makes sense is for [Resolve] to say.
func (m *Map) Validate() error {
	if err := m.impossible(); err != nil {
		return unreadableMap.Wrap(m.Path, err)
	}
	return nil
}

func (m *Map) impossible() error {
	if m.Settings.Format > Format {
		return fmt.Errorf("a newer kotorkit saved it, in format %d; update kotorkit to open it", m.Settings.Format)
	}
	if len(m.Rooms) > MaxRooms || len(m.Embedded) > MaxRooms {
		return fmt.Errorf("it has %d rooms, and the limit is %d", max(len(m.Rooms), len(m.Embedded)), MaxRooms)
	}
	if !geom.InReach(m.Settings.SkyPosition) {
		return fmt.Errorf("the sky lies over %d m from the origin", geom.Reach)
	}
	if air := m.Settings.Atmosphere; max(len(air.Grass.Texture), len(air.Reflection)) > res.MaxNameLength {
		return fmt.Errorf("a texture of its atmosphere has a name of over %d characters", res.MaxNameLength)
	}
	own := append(slices.Collect(maps.Values(m.Name.Texts)), m.ID, m.Skybox, m.Settings.LoadScreen, m.Settings.Identity)
	if len(m.Name.Texts) > MaxNameTexts || slices.ContainsFunc(own, func(text string) bool { return len(text) > MaxText }) {
		return fmt.Errorf("its name, id, sky or load screen is over the limit of %d bytes, or its name over that of %d texts", MaxText, MaxNameTexts)
	}
	if err := m.checkIDs(); err != nil {
		return err
	}
	if e := m.Settings.Extends; e != nil && (len(e.Objects) > MaxObjects || !res.IsPlainName(res.Fold(e.Module))) {
		return fmt.Errorf("what it extends is not a module's name, or has more objects than the limit of %d", MaxObjects)
	}
	objects, textBytes := 0, 0
	for i, room := range m.Rooms {
		if len(room.Extra.Hooks) > kit.MaxHooks {
			return fmt.Errorf("room %d has more hooks than the limit of %d", i, kit.MaxHooks)
		}
		if objects += len(room.Extra.Objects); objects > MaxObjects {
			return fmt.Errorf("it has more objects than the limit of %d", MaxObjects)
		}
		for _, text := range room.texts() {
			if textBytes += len(text); len(text) > MaxText || textBytes > MaxTexts {
				return fmt.Errorf("a text in room %d is over the limit of %d bytes, or all texts over that of %d MB", i, MaxText, MaxTexts>>20)
			}
		}
		if slices.ContainsFunc(room.points(), func(p geom.Vec3) bool { return !geom.InReach(p) }) {
			return fmt.Errorf("room %d, or something in it, lies over %d m from the origin", i, geom.Reach)
		}
	}
	for _, e := range m.Embedded {
		if slices.ContainsFunc(e.Hooks, func(h EmbeddedHook) bool { return !geom.InReach(h.Position) }) {
			return fmt.Errorf("a hook of the embedded component %q lies over %d m from the origin", e.ID, geom.Reach)
		}
	}
	return nil
}

func (r *Room) texts() []string {
	texts := []string{r.Kit, r.Component, r.ModuleRoot}
	for _, object := range r.Extra.Objects {
		texts = append(texts, object.Texts()...)
	}
	for _, setting := range r.Extra.Doorways {
		if !setting.IsZero() {
			texts = append(texts, setting.Object(geom.Pose{}).Texts()...)
		}
		if exit := setting.Exit; exit != nil {
			texts = append(texts, exit.Module, exit.Waypoint, exit.Label)
		}
	}
	return texts
}

func (r *Room) points() []geom.Vec3 {
	points := []geom.Vec3{r.Position}
	if r.Extra.Entry != nil {
		points = append(points, r.Extra.Entry.Position)
	}
	for _, hook := range r.Extra.Hooks {
		points = append(points, hook.Position, geom.Vec3{hook.Facing, hook.Width})
	}
	for _, object := range r.Extra.Objects {
		points = append(points, object.Points()...)
	}
	for _, setting := range r.Extra.Doorways {
		if setting.Exit != nil && setting.Exit.WayBack != nil {
			points = append(points, setting.Exit.WayBack.Position)
		}
	}
	return points
}

// Encode returns the map as indented JSON, in the dialect that it was read in.
func (m *Map) Encode() ([]byte, error) {
	m = m.withIDs()
	settings := m.Settings
	settings.Format = Format
	file := mapFile{
		ID: &m.ID, Name: m.Name, Lighting: m.Lighting, Skybox: m.Skybox, Warp: m.ID,
		Settings: &settings, Rooms: m.Rooms, Embedded: m.Embedded, Unknown: m.unknown,
	}
	if m.dialect.camelCaseID {
		file.OldID, file.ID = file.ID, nil
	}
	if m.Target != 0 {
		file.IsK2 = new(m.Target == res.K2)
	}
	return jsonfile.Encode(file)
}

// Save writes the map to path. A failure leaves the old file as it was, and so
// does a map that [Load] would refuse.
func (m *Map) Save(ctx context.Context, path string) error {
	const notSaved = "the map was not saved, since it could not be opened again: %v"
	if err := m.impossible(); err != nil {
		return unreadableMap.New(path, notSaved, err).WithRemedy("Change that, and save again.")
	}
	data, err := m.Encode()
	if err != nil {
		return err
	}
	if err := jsonfile.CheckLimits(data); err != nil {
		return unreadableMap.New(path, notSaved, err).WithRemedy("Part it into two maps.")
	}
	if err := safefile.WriteData(ctx, path, res.Memory(data)); err != nil {
		return err
	}
	saved := *m
	saved.Path = path
	if saved.moveOtherProjectAside() == nil {
		_ = saved.Remember(ctx) // the map is saved, and the next save or build tries again
	}
	return nil
}

// hasTiles reports whether the map has a tile layout, which it keeps unread.
func (m *Map) hasTiles() bool {
	var keys struct {
		Tiles map[string]jsontext.Value `json:"tile_layout"`
	}
	return json.Unmarshal(m.unknown, &keys) == nil && len(keys.Tiles) > 0
}

// ModuleName returns the name of the module that the map builds: its id in
// lower case. It fails for an id that the game could not load.
func (m *Map) ModuleName() (string, error) {
	name := res.Fold(m.ID)
	switch {
	case !res.IsPlainName(name) || !safefile.IsPortable(name):
		return "", badModuleID.New(m.Path, "%q cannot be a module's id", m.ID)
	case strings.HasSuffix(name, "_s") || strings.HasSuffix(name, "_dlg"):
		return "", badModuleID.New(m.Path, "the game takes an id that ends in _s or _dlg for a part of another module")
	}
	return name, nil
}
