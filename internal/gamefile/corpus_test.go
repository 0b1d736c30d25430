package gamefile_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func loadMod(t *testing.T, path string) *gamefile.Area {
	t.Helper()
	a, findings, err := gamefile.Load(must(erf.Open(path)))
	if err != nil || findings != nil {
		t.Fatalf("%s: %v %v", path, findings, err)
	}
	return a
}

// shape lists the label and type of each field.
func shape(s *gff.Struct) (fields []string) {
	for _, field := range s.Fields {
		fields = append(fields, field.Label+" "+gff.TypeName(field.Value))
	}
	return slices.Sorted(slices.Values(fields))
}

func TestNewFilesHaveTheFieldsOfRealOnes(t *testing.T) {
	sample := func(name string) *gff.Struct {
		return must(gff.Decode(corpus.Read(t, corpus.Path(t, "samples", "gff", name)))).Root
	}
	k1, k2 := loadMod(t, corpus.Path(t, "mods", "tar_m10aa.mod")), loadMod(t, corpus.Path(t, "k2", "Modules", "904MAL.mod"))
	blueprint := func(a *gamefile.Area, kind gamefile.Kind) *gff.Struct {
		for _, o := range a.GIT.Objects(kind) {
			id, _ := o.Template()
			if entry, ok := a.Source.Find(id.Name, id.Type); ok {
				return must(gamefile.Read(entry)).Root
			}
		}
		return nil
	}
	pairs := map[string][2]*gff.Struct{
		"K1 door":  {gamefile.NewUTD(res.K1, "a", 0).Root, blueprint(k1, gamefile.Door)},
		"K2 door":  {gamefile.NewUTD(res.K2, "a", 0).Root, sample("k2_door_mal004.utd")},
		"K1 box":   {gamefile.NewUTP(res.K1, "a", 0).Root, blueprint(k1, gamefile.Placeable)},
		"K2 box":   {gamefile.NewUTP(res.K2, "a", 0).Root, blueprint(k2, gamefile.Placeable)},
		"waypoint": {gamefile.NewUTW("a").Root, blueprint(k1, gamefile.Waypoint)},
		"trigger":  {gamefile.NewTransitionUTT("a").Root, blueprint(k1, gamefile.Trigger)},
	}
	for game, a := range map[res.Game]*gamefile.Area{res.K1: k1, res.K2: k2} {
		are, git := gamefile.NewARE(game, "a", []string{"r"}).Root, gamefile.NewGIT().Root
		pairs[game.String()+" IFO"] = [2]*gff.Struct{gamefile.NewIFO("a").Root, a.IFO.Root}
		pairs[game.String()+" ARE"] = [2]*gff.Struct{are, a.ARE.Root}
		pairs[game.String()+" map"] = [2]*gff.Struct{are.Struct("Map"), a.ARE.Root.Struct("Map")}
		pairs[game.String()+" room"] = [2]*gff.Struct{are.List("Rooms")[0], a.ARE.Root.List("Rooms")[0]}
		pairs[game.String()+" GIT"] = [2]*gff.Struct{git, a.GIT.Root}
		pairs[game.String()+" sound"] = [2]*gff.Struct{git.Struct("AreaProperties"), a.GIT.Root.Struct("AreaProperties")}
		for _, o := range slices.Backward(a.GIT.All()) {
			pairs[game.String()+" "+o.Kind.List()] = [2]*gff.Struct{gamefile.NewObject(game, o.Kind, "a", geom.Pose{}).Struct, o.Struct}
		}
	}
	for name, pair := range pairs {
		t.Run(name, func(t *testing.T) {
			// A placeable has a list of items only if it holds any.
			noItems := func(field string) bool { return field == "ItemList list" }
			same(t, slices.DeleteFunc(shape(pair[0]), noItems), slices.DeleteFunc(shape(pair[1]), noItems))
		})
	}
}

func TestRealModules(t *testing.T) {
	notes, shown := 0, 0
	for _, path := range corpus.Glob(t, "mods/*.mod") {
		a := loadMod(t, path)
		for _, entry := range a.Source.(*res.Set).Entries() {
			if file, err := gamefile.Read(entry); err == nil && gamefile.Mistypes(file) != nil {
				t.Errorf("%s: %s has %v", path, entry.ID, gamefile.Mistypes(file))
			}
		}
		if _, err := a.PTH.Links(); err != nil || a.ARE.Game() != res.K1 {
			t.Errorf("%s is for %s: %v", path, a.ARE.Game(), err)
		}
		for _, waypoint := range a.GIT.Objects(gamefile.Waypoint) {
			if _, ok := waypoint.MapNote(); ok && a.ARE.Minimap().IsCalibrated() {
				notes++
				if p := a.ARE.Minimap().Pixel(res.K1, waypoint.Pose().Position); 0 <= p[0] && p[0] <= 440 && 0 <= p[1] && p[1] <= 256 {
					shown++
				}
			}
		}
	}
	if notes == 0 || shown < notes {
		t.Errorf("%d of %d map notes are on the minimap", shown, notes)
	}
}

func TestDoorsFaceAsTheLayoutsHooksDo(t *testing.T) {
	doors := loadMod(t, corpus.Path(t, "mods", "lev_m40ad.mod")).GIT.Objects(gamefile.Door)
	matched := 0
	for _, hook := range must(lyt.Decode(corpus.Read(t, corpus.Path(t, "samples", "lyt", "m40ad.lyt")))).DoorHooks {
		turn := 2 * math.Atan2(hook.Orientation[3], hook.Orientation[0]) * 180 / math.Pi
		if slices.ContainsFunc(doors, func(door gamefile.Object) bool {
			return geom.Distance(door.Pose().Position, hook.Position) < 0.1 && math.Abs(geom.Turn(door.Pose().Placement().Rotation, turn)) < 1
		}) {
			matched++
		}
	}
	same(t, matched, 13)
}
