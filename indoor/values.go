package indoor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/kit"
)

var (
	outOfRange = diag.Kind{
		ID: "value-out-of-range", Severity: diag.Warning,
		Meaning: "A number in the map is outside what the game can use. It is an error for a row of a table.",
		Remedy:  "Correct the setting in the editor or in the map file.",
	}
	strayObject = diag.Kind{
		ID: "object-outside-rooms", Severity: diag.Warning,
		Meaning: "An object stands far from every room of the map.",
		Remedy:  "Correct its position, which in the map file counts from the middle of its room.",
	}
	ambiguousKit = diag.Kind{
		ID: "ambiguous-kit", Severity: diag.Warning,
		Meaning: "A map names a kit by a title that several kits have. The first of them is used.",
		Remedy:  "Put the id of the kit that you mean in the map, in place of its title.",
	}
)

// checkValues reports the keys and values that read well, but cannot be what was meant.
func (l *Layout) checkValues() diag.List {
	return slices.Concat(l.Map.checkKeys(), l.Map.checkRanges(), l.checkObjectPlaces(), l.checkKitTitles())
}

func (m *Map) checkKeys() diag.List {
	return jsonfile.CheckKeys(m.Path, &mapFile{Settings: &m.Settings, Rooms: m.Rooms, Embedded: m.Embedded, Unknown: m.unknown})
}

// maxTableRow is far above the rows of any game's or mod's music, sound and camera tables.
const maxTableRow = math.MaxInt16

func (m *Map) checkRanges() (findings diag.List) {
	within := func(severity diag.Severity, key string, most float64, values ...float64) {
		if i := slices.IndexFunc(values, func(v float64) bool { return !(0 <= v && v <= most) }); i >= 0 {
			findings.Add(outOfRange.New(m.Path, "%s runs from 0 to %g, and cannot be %.12g", key, most, values[i]).
				WithSeverity(severity).On(diag.Target{Kind: diag.MapTarget, Key: key}))
		}
	}
	const farthest = 100_000 // metres
	sound, air := m.Settings.Sound, m.Settings.Atmosphere
	within(diag.Error, "sound.music", maxTableRow, float64(sound.Music))
	within(diag.Error, "sound.battle_music", maxTableRow, float64(sound.BattleMusic))
	within(diag.Error, "sound.ambient", maxTableRow, float64(sound.Ambient))
	within(diag.Error, "atmosphere.camera", maxTableRow, float64(air.Camera))
	within(diag.Warning, "sound.volume", 127, float64(sound.Volume))
	within(diag.Warning, "lighting", 1, m.Lighting[:]...)
	within(diag.Warning, "atmosphere.weather.wind", 2, float64(air.Weather.Wind))
	within(diag.Warning, "atmosphere.weather.rain", 100, float64(air.Weather.Rain))
	within(diag.Warning, "atmosphere.weather.snow", 100, float64(air.Weather.Snow))
	within(diag.Warning, "atmosphere.weather.lightning", 100, float64(air.Weather.Lightning))
	within(diag.Warning, "atmosphere.grass.density", 1000, air.Grass.Density)
	within(diag.Warning, "atmosphere.grass.size", 100, air.Grass.Size)
	within(diag.Warning, "atmosphere.grass.ambient", 1, air.Grass.Ambient[:]...)
	within(diag.Warning, "atmosphere.grass.diffuse", 1, air.Grass.Diffuse[:]...)
	within(diag.Warning, "atmosphere.grass.shares", 1, air.Grass.Shares[:]...)
	light := m.Settings.Light
	within(diag.Warning, "light.ambient", 1, cmp.Or(light.Ambient, &Color{})[:]...)
	within(diag.Warning, "light.sky", 1, cmp.Or(light.Sky, &Color{})[:]...)
	if sun := light.Sun; sun != nil {
		within(diag.Warning, "light.sun.color", 1, sun.Color[:]...)
		within(diag.Warning, "light.sun.elevation", 90, sun.Elevation)
	}
	if fog := m.Settings.Fog; fog != nil {
		within(diag.Warning, "fog.color", 1, fog.Color[:]...)
		within(diag.Warning, "fog.near", farthest, fog.Near)
		within(diag.Warning, "fog.far", farthest, fog.Far)
		if fog.Near > fog.Far || fog.Far == 0 {
			findings.Add(outOfRange.New(m.Path, "the fog starts at %g m, so it cannot be thickest at %g m", fog.Near, fog.Far).
				WithRemedy("Make the fog's far greater than its near.").On(diag.Target{Kind: diag.MapTarget, Key: "fog.far"}))
		}
	}
	return findings
}

func (l *Layout) checkObjectPlaces() (findings diag.List) {
	// The margin lets a banner hang in a high hall, and scenery stand outside a window.
	const margin = 20
	for _, room := range l.Rooms {
		for i, object := range l.Map.Rooms[room.Index].Extra.Objects {
			at := room.Placement.Point(object.Position)
			isNear := func(r *Placed) bool {
				box := r.Box.Grown(margin)
				return r.Component != nil && box.Contains(at)
			}
			if room.Component != nil && !l.Map.isAsImported(object.ID, at) && !isNear(room) && !slices.ContainsFunc(l.Rooms, isNear) {
				findings.Add(strayObject.New(room.String(), "its %s at %.6g is over %d m from every room's floor", object.Kind, object.Position, margin).
					In(room.Index).Near(at).On(diag.Target{Kind: diag.ObjectTarget, Room: room.Index, Index: i}))
			}
		}
	}
	return findings
}

func (l *Layout) checkKitTitles() (findings diag.List) {
	seen := map[string]bool{}
	for _, room := range l.Rooms {
		title := l.Map.Rooms[room.Index].Kit
		if seen[title] || room.Component == nil || strings.EqualFold(title, room.Component.Kit.ID) {
			continue
		}
		seen[title] = true
		if ids := kitsTitled(l.Kits, title); len(ids) > 1 {
			findings.Add(ambiguousKit.New(fmt.Sprintf("%q", title), "the kits %s have this title, and %s is used", diag.Some(ids), room.Component.Kit.ID).In(room.Index))
		}
	}
	return findings
}

func kitsTitled(kits *kit.Library, title string) (ids []string) {
	for _, k := range kits.Kits() {
		if strings.EqualFold(strings.TrimSpace(k.Name), strings.TrimSpace(title)) {
			ids = append(ids, k.ID)
		}
	}
	return ids
}
