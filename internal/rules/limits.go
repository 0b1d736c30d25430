package rules

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

var (
	unsafePathPoint = diag.Kind{
		ID: "path-point-unsafe", Severity: diag.Error,
		Meaning: "A path point lies so far south-west that the game's path search writes outside its table, which can crash the game.",
		Remedy:  "Move the whole area north-east. `kotorkit fix` does that, and so does a build.",
	}
	roomListTooLong = diag.Kind{
		ID: "room-list-too-long", Severity: diag.Error,
		Meaning: "The ARE's list of rooms would overflow the message in which the game hands the area to its renderer.",
		Remedy:  "Split the area into several modules. Only rooms with a reverb or another setting need to be listed.",
	}
	roomListTooShort = diag.Kind{
		ID: "room-list-too-short", Severity: diag.Error,
		Meaning: "The ARE lists some rooms and not others. K2 then writes or reads outside a table.",
		Remedy:  "List every row of the layout under Rooms, or none. `kotorkit fix` does that, and so does a build.",
	}
	tooManyObjects = diag.Kind{
		ID: "too-many-objects", Severity: diag.Error,
		Meaning: "The area's sounds, static placeables and map notes would overflow the message in which the game hands the area to its renderer.",
		Remedy:  "Furnish fewer rooms, remove sounds, or split the area into several modules. A placeable that is not Static takes no room there.",
	}
	tooManyTextures = diag.Kind{
		ID: "too-many-textures", Severity: diag.Error,
		Meaning: "The area has more textures and lightmaps than K1 can index beside those of its interface and creatures.",
		Remedy:  "Use fewer different rooms, or split the area into several modules.",
	}
	heavyArea = diag.Kind{
		ID: "area-heavy", Severity: diag.Warning,
		Meaning: "The game loads all rooms at once into a 32-bit process. This area is so far beyond the games' own that it may load slowly, or not at all.",
		Remedy:  "Split the area into several modules. If textures are most of it, build with --compress.",
	}
	hiddenByWorkshop = diag.Kind{
		ID: "hidden-by-workshop", Severity: diag.Warning,
		Meaning: "A Steam Workshop item has a module of the same name, which K2 loads in place of the one in its own folder.",
		Remedy:  "Give the module another id, or put it in that item's folder, or unsubscribe from the item.",
	}
	loadScreenUnused = diag.Kind{
		ID: "load-screen-not-installed", Severity: diag.Warning,
		Meaning: "An installed module holds a load screen that Override lacks. The game chooses its load screen before it opens the module.",
		Remedy:  "Build with --install, or copy the file into Override.",
	}
)

func checkPathSlots(_ context.Context, m *module) diag.List {
	unsafe := slices.DeleteFunc(m.PTH.Points(), func(p geom.Vec3) bool { return engine.IsSafe(p) || !geom.InReach(p) })
	if len(unsafe) == 0 {
		return nil
	}
	return diag.List{unsafePathPoint.New(m.file(res.PTH), "it has %s too far south-west", diag.Plural(len(unsafe), "point")).Near(unsafe[0])}
}

// RoomListSize refuses an ARE whose list of rooms the game could not take.
func RoomListSize(subject string, are gamefile.ARE) diag.List {
	if size := are.RoomListSize(); size > engine.MaxRoomListSize {
		return diag.List{roomListTooLong.New(subject, "its list of %d rooms takes %d bytes, and the limit is %d", len(are.Rooms()), size, engine.MaxRoomListSize)}
	}
	return nil
}

// checkAreaMessage adds the objects to what the list of rooms takes.
func checkAreaMessage(_ context.Context, m *module) diag.List {
	rooms, objects, blueprints := m.ARE.RoomListSize(), 0, map[res.ID]*gff.Struct{}
	for _, o := range m.GIT.All() {
		id, _ := o.Template()
		if _, read := blueprints[id]; !read && (o.Kind == gamefile.Sound || o.Kind == gamefile.Placeable) {
			blueprints[id] = m.blueprint(id)
		}
		objects += o.MessageSize(blueprints[id])
	}
	if rooms > engine.MaxRoomListSize || rooms+objects <= engine.MaxAreaMessageSize {
		return nil
	}
	return diag.List{tooManyObjects.New(m.file(res.GIT), "its sounds, static placeables and map notes take %d bytes, and the list of rooms leaves %d",
		objects, engine.MaxAreaMessageSize-rooms)}
}

// checkRoomList applies the rules that [gamefile.ARE.FitRooms] explains.
func checkRoomList(_ context.Context, m *module) diag.List {
	subject, listed := m.file(res.ARE), map[string]bool{}
	findings, count := RoomListSize(subject, m.ARE), len(m.ARE.Rooms())
	if m.game != res.K2 || count == 0 {
		return findings
	}
	for _, name := range m.ARE.Rooms() {
		listed[name] = true
	}
	var written, read []int
	for _, r := range m.rooms {
		if listed[r.Name] && r.Row >= count {
			written = append(written, r.Row)
		} else if !listed[r.Name] && r.hasFloor() {
			read = append(read, r.Row)
		}
	}
	if written != nil {
		findings.Add(roomListTooShort.New(subject, "it lists only %s, so K2 writes past the end of a table for %s", diag.Plural(count, "room"), m.names(written)).In(written...))
	} else if read != nil {
		findings.Add(warning(roomListTooShort.New(subject, "it does not list %s, where K2 takes the weather and the Force rating from stray memory", m.names(read))).In(read...))
	}
	return findings
}

// TextureCount refuses more textures than a game can index.
func TextureCount(subject string, game res.Game, count int) diag.List {
	if game == res.K1 && count > engine.MaxK1Textures {
		return diag.List{tooManyTextures.New(subject, "it has %d textures and lightmaps, and the limit is %d", count, engine.MaxK1Textures)}
	}
	return nil
}

func checkCost(_ context.Context, m *module) (findings diag.List) {
	if cost := m.cost(); cost.IsHeavy() {
		findings.Add(heavyArea.New(m.Mounted.Name, "it loads all at once: %s", cost))
	}
	if named, _ := m.textures(); !m.isTrusted() { // a build has counted them
		findings.Add(TextureCount(m.Mounted.Name, m.game, len(named))...)
	}
	return findings
}

// checkWorkshop finds the Workshop item that hides a module, unless it is that item's.
func checkWorkshop(_ context.Context, m *module) diag.List {
	if m.Installation == nil {
		return nil
	}
	path, ok := m.Installation.WorkshopModule(m.Mounted.Name)
	if !ok || slices.ContainsFunc(m.Files, func(file string) bool { return disk.Same(file, path) }) {
		return nil
	}
	return diag.List{hiddenByWorkshop.New(m.Mounted.Name, "the game loads %s instead", path)}
}

func checkLoadScreen(_ context.Context, m *module) diag.List {
	inst, name := m.Installation, gamefile.LoadScreenName(m.Mounted.Name)
	own, has := m.Own.Find(name, texture.Types...)
	if !has || inst == nil || len(m.Files) == 0 || !disk.Same(filepath.Dir(m.Files[0]), inst.ModulesDir()) {
		return nil
	}
	if _, found := inst.Find(name, texture.Types...); found {
		return nil
	}
	return diag.List{loadScreenUnused.New(own.String(), "it is in the module alone, so it does not show when a save is loaded")}
}
