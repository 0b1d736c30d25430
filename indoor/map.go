// Package indoor is the map: the Holocron Toolset's .indoor document, the edits
// that can be made to it, and the [Layout] of doorways and joints that follows
// from it.
package indoor

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// Format is the version of the data under a map's "kotorkit" keys.
const Format = 2

// A Map is a list of placed rooms with the settings of the area that they make.
// It keeps what it does not understand, so that saving loses nothing.
type Map struct {
	ID       string // names the module and the area
	Name     Name
	Lighting Color    // the ambient light on creatures
	Skybox   string   // a sky of any kit, or empty
	Target   res.Game // zero leaves the choice to the build
	Rooms    []Room
	Embedded []Embedded
	Settings Settings

	// Path is the file that the map was loaded from, or empty.
	Path string

	restoredFrom string // see [Map.RestoreKeys]
	dialect      dialect
	unknown      jsontext.Value
}

// Settings is what kotorkit adds to a map as a whole.
type Settings struct {
	Format int `json:"format"`
	// Identity tells the map's modules from those of other maps, whatever the map
	// and its file are called. A map from the Toolset or of format 1 has none.
	Identity string `json:"identity,omitzero"`
	// NextRoom and LastObject keep the ids of removed rooms and objects from
	// being given again.
	NextRoom   int `json:"next_room,omitzero"`
	LastObject int `json:"last_object,omitzero"`
	// ReplacesModule says that the map's id is meant to be that of one of the
	// game's own modules, whose place it takes.
	ReplacesModule bool `json:"replaces_module,omitzero"`
	// Extends is set for a map that adds to an existing module.
	Extends *Extension `json:"extends,omitzero"`
	// SkyPosition is where the sky's origin stands.
	SkyPosition geom.Vec3 `json:"sky_position,omitzero"`
	Fog         *Fog      `json:"fog,omitzero"`
	Sound       Audio     `json:"sound,omitzero"`
	// Atmosphere is the grass, the weather, the default reflection and the camera.
	Atmosphere Atmosphere `json:"atmosphere,omitzero"`
	// Light is that of the rooms that are lit afresh.
	Light Light `json:"light,omitzero"`
	// Look holds for all rooms, unless theirs says otherwise.
	Look Look `json:"look,omitzero"`
	// LoadScreen is a PNG, JPEG, TGA, TPC or DDS file, by its path from the map's folder.
	LoadScreen string `json:"load_screen,omitzero"`
	// AreaFields and ModuleFields set any field of the ARE and the IFO, such as a script.
	AreaFields   Fields         `json:"area_fields,omitempty"`
	ModuleFields Fields         `json:"module_fields,omitempty"`
	Unknown      jsontext.Value `json:",embed"`
}

// Color is red, green and blue, each from 0 to 1.
type Color = gamefile.Color

// Light is what a bake adds to an area's lamps.
type Light = level.Light

// Sun is the light from far away, for rooms that are open to the sky.
type Sun = level.Sun

// Fog is an area's fog.
type Fog = gamefile.Fog

// Audio is an area's music and ambience.
type Audio = gamefile.Audio

// Atmosphere is an area's grass, weather, default reflection and camera.
type Atmosphere = gamefile.Atmosphere

// A Room is one placed component.
type Room struct {
	Position  geom.Vec3 `json:"position"`
	Rotation  float64   `json:"rotation"`
	FlipX     bool      `json:"flip_x"`
	FlipY     bool      `json:"flip_y"`
	Kit       string    `json:"kit"`
	Component string    `json:"component"`
	// ModuleRoot is the module of the game that serves as the room's kit, if any.
	ModuleRoot string `json:"module_root,omitzero"`
	// Walkmesh is a WOK that replaces the component's.
	Walkmesh []byte         `json:"walkmesh_override,omitempty"`
	Extra    RoomExtra      `json:"kotorkit"`
	Unknown  jsontext.Value `json:",embed"`
}

// Placement returns how the room's component is placed.
func (r *Room) Placement() geom.Placement {
	return geom.Placement{Position: r.Position, Rotation: r.Rotation, FlipX: r.FlipX, FlipY: r.FlipY}
}

// Place sets the room's placement, to the micrometre, so that files stay tidy
// and are the same on every processor.
func (r *Room) Place(p geom.Placement) {
	r.Position, r.Rotation = geom.RoundVec(p.Position, 6), geom.Wrap(geom.Round(p.Rotation, 6))
	r.FlipX, r.FlipY = p.FlipX, p.FlipY
}

// RoomExtra is what kotorkit adds to a room. It is all in the component's
// frame, and so moves with the room.
type RoomExtra struct {
	// ID is the room's number in tags and resource names. It counts from 0, and
	// is no other room's in the map, now or later.
	ID int `json:"id"`
	// Relight, if set, says in place of the map's [Light] whether to light the room afresh.
	Relight *bool `json:"relight,omitzero"`
	// Look is laid over the map's.
	Look Look `json:"look,omitzero"`
	// Furnished brings the placeables and sounds that the kit has for the room.
	Furnished bool `json:"furnished,omitzero"`
	// Entry is where the player arrives. One room of a map has it, at most.
	Entry    *Entry           `json:"entry,omitzero"`
	Doorways []DoorwaySetting `json:"doorways,omitempty"`
	Hooks    []Hook           `json:"hooks,omitempty"`
	Cuts     []Cut            `json:"cuts,omitempty"`
	Objects  []Object         `json:"objects,omitempty"`
	Unknown  jsontext.Value   `json:",embed"`
}

// A Spot is a place and a direction to face, in degrees from +X.
type Spot = geom.Pose

// An Entry is where the player arrives.
type Entry struct {
	Spot
	Unknown *jsontext.Value `json:",embed"`
}

// A DoorwaySetting is what the map says about one doorway of a room. At a joint
// it may stand on either side.
type DoorwaySetting struct {
	Hook int `json:"hook"`
	// Door is the door to use in place of the one that the hooks call for.
	Door *DoorRef `json:"door,omitzero"`
	// NoDoor leaves a joint open, and closes an unused doorway with a plain wall.
	NoDoor bool `json:"no_door,omitzero"`
	Locked bool `json:"locked,omitzero"`
	DoorSettings
	// Exit makes an unused doorway lead to another module.
	Exit    *Exit          `json:"exit,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// IsDefault reports whether the setting changes nothing.
func (s DoorwaySetting) IsDefault() bool {
	return s.Door == nil && !s.NoDoor && !s.Locked && s.Exit == nil && s.IsZero() && len(s.Unknown) == 0
}

// A DoorRef names a door of a kit.
type DoorRef struct {
	Kit     string          `json:"kit"`
	Index   int             `json:"index"`
	Unknown *jsontext.Value `json:",embed"`
}

// An Exit is a door to another module. It needs a waypoint to arrive at: one
// that the module has, or the one that comes with a way back.
type Exit struct {
	Module   string          `json:"module"`
	Waypoint string          `json:"waypoint,omitzero"` // a tag in that module
	Label    string          `json:"label,omitzero"`    // shown on the door
	WayBack  *WayBack        `json:"way_back,omitzero"`
	Unknown  *jsontext.Value `json:",embed"`
}

// A WayBack is a door or a trigger that an installer adds to the other module.
// Its spot is in that module's world, and faces the way that a player who
// arrives there should.
type WayBack struct {
	Spot
	Trigger bool            `json:"trigger,omitzero"` // a patch of floor, not a door
	Unknown *jsontext.Value `json:",embed"`
}

// Embedded is a component that the map itself holds. Rooms name it with the kit
// [kit.EmbeddedID]. Its bytes are shared between copies of a map and never change.
type Embedded struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	WOK     []byte         `json:"bwm"`
	MDL     []byte         `json:"mdl"`
	MDX     []byte         `json:"mdx"`
	Hooks   []EmbeddedHook `json:"hooks"`
	Extra   EmbeddedExtra  `json:"kotorkit,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// An EmbeddedHook is a hook of an embedded component.
type EmbeddedHook struct {
	Position geom.Vec3      `json:"position"`
	Rotation float64        `json:"rotation"`
	Edge     int            `json:"edge"`
	Unknown  jsontext.Value `json:",embed"`
}

// EmbeddedExtra is what kotorkit adds to an embedded component.
type EmbeddedExtra struct {
	// Kits hold the textures that the model names, the first winning.
	Kits []string `json:"kits,omitempty"`
	// Drawing is what a drawn room was made from.
	Drawing *Drawing `json:"drawing,omitzero"`
	// Generated marks a component that kotorkit made. It goes when its last room does.
	Generated bool           `json:"generated,omitzero"`
	Unknown   jsontext.Value `json:",embed"`
}

// New returns an empty map.
func New(id, name string) *Map {
	return &Map{ID: id, Name: NewName(name), Lighting: Color{0.5, 0.5, 0.5}}
}
