package build_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// demoHalls returns a project of the demo game with a row of halls.
func demoHalls(t *testing.T, count int) *project {
	inst := demotest.Game(t, res.K1)
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, inst))
	p := newProject(t)
	p.Kits, p.Game = kits, inst
	hall := must(must(kits.Kit(demo.Outpost)).Component("hall_1"))
	p.Map.Add(hall, geom.Placement{Position: geom.Vec3{0, 0, 2.25}}) // its floor is at 0
	for range count - 1 {
		p.attach(hall)
	}
	return p
}

// put adds objects, given as JSON in the room's frame.
func (p *project) put(room int, text string) {
	var objects []indoor.Object
	if err := json.Unmarshal([]byte(text), &objects); err != nil {
		p.Fatal(err)
	}
	for _, o := range objects {
		p.Map.AddObject(room, o.Placed(p.Map.Rooms[room].Placement()))
	}
}

func (p *project) lock(room int, key string) {
	p.Map.Rooms[room].SetDoorway(indoor.DoorwaySetting{Hook: 0, DoorSettings: indoor.DoorSettings{Key: key, Tag: key + "_door"}})
}

const readObjects = `
import sys
from pykotor.extract.capsule import Capsule
from pykotor.resource.generics import git, utc, utd, ute, uti, utm, utp, utt, are, ifo
from pykotor.resource.type import ResourceType as T
m = Capsule(sys.argv[1])
def get(name, t): return m.resource(str(name), t)
def at(p): return "%.2f,%.2f,%.2f" % (p.x + 0.0, p.y + 0.0, p.z + 0.0)
def items(b): return [str(i.resref) for i in b.inventory]
g = git.read_git(get(sys.argv[2], T.GIT))
for o in g.doors:
    b = utd.read_utd(get(o.resref, T.UTD))
    if b.key_name:
        key = uti.read_uti(get(b.key_name, T.UTI))
        print("door", o.tag, b.locked, b.key_required, b.plot, b.on_open, key.tag, key.name.get(0, 0))
for o in g.placeables:
    b = utp.read_utp(get(o.resref, T.UTP))
    print("placeable", at(o.position), b.tag, b.useable, b.has_inventory, b.static, b.locked, b.unlock_dc, items(b))
for o in g.creatures:
    b = utc.read_utc(get(o.resref, T.UTC))
    print("creature", at(o.position), b.first_name.get(0, 0), b.faction_id, items(b), [get(i, T.UTI) is not None for i in items(b)])
for o in g.triggers:
    b = utt.read_utt(get(o.resref, T.UTT))
    print("trigger", b.type_id, b.is_trap, b.trap_type, b.trap_disarm_dc, b.on_enter, o.linked_to_module, o.linked_to, [at(p) for p in o.geometry])
for o in g.encounters:
    b = ute.read_ute(get(o.resref, T.UTE))
    print("encounter", b.max_creatures, [(str(c.resref), c.appearance_id, c.single_spawn) for c in b.creatures], at(o.spawn_points[0]))
for o in g.stores:
    b = utm.read_utm(get(o.resref, T.UTM))
    print("store", b.tag, b.mark_up, items(b))
for o in g.cameras:
    print("camera", o.camera_id, at(o.position), o.pitch, o.fov)
for o in g.waypoints:
    print("waypoint", o.tag, o.map_note and o.map_note.get(0, 0))
print(are.read_are(get(sys.argv[2], T.ARE)).on_enter, ifo.read_ifo(get("module", T.IFO)).on_load)
`

func TestPyKotorReadsEveryKindOfObject(t *testing.T) {
	p := demoHalls(t, 3)
	p.Map.Settings.AreaFields, p.Map.Settings.ModuleFields = indoor.Fields{"OnEnter": "my_enter"}, indoor.Fields{"Mod_OnModLoad": "my_load"}
	p.Map.Rooms[1].SetDoorway(indoor.DoorwaySetting{DoorSettings: indoor.DoorSettings{Tag: "vault_door", Key: "vault_key", Fields: indoor.Fields{"OnOpen": "my_open"}}})
	p.put(0, `[
		{"kind": "placeable", "template": "dmo_footlocker", "position": [1, 0, 0], "on_floor": true, "tag": "locker", "difficulty": 12, "inventory": ["vault_key", "dmo_medpac"]},
		{"kind": "creature", "template": "relay/rly_sentry", "position": [0, -2, 0.5], "facing": 90},
		{"kind": "creature", "template": "dmo_trader", "position": [0, 2, 0], "name": "Juno", "faction": 2, "inventory": ["relay/rly_cell"]},
		{"kind": "trigger", "position": [0, 1, 0], "outline": [[0, 0], [0, 1], [1, 1]], "trap": {"type": 3}},
		{"kind": "trigger", "position": [0, 0, 0], "outline": [[0, 0, 1], [1, 0, 1], [1, 1, 1]], "fields": {"ScriptOnEnter": "my_ambush"},
		 "exit": {"module": "relay", "waypoint": "wp_arrival"}},
		{"kind": "encounter", "position": [0, 0, 0], "outline": [[0, 0], [1, 0], [1, 1]], "creatures": ["relay/rly_sentry", "relay/rly_sentry"],
		 "spawns": [{"position": [0, 3, 0.4]}]},
		{"kind": "store", "position": [0, 2, 0], "tag": "shop", "inventory": ["dmo_medpac"], "fields": {"MarkUp": 120}},
		{"kind": "camera", "number": 1, "position": [1, 2, 1.5], "facing": 225, "pitch": 80},
		{"kind": "waypoint", "position": [0, 0, 0], "tag": "wp_hall", "note": "Hall"}]`)
	b := p.build()
	b.expect("key-out-of-reach", 0)
	b.expect("key-nowhere", 0)
	equal(t, "PyKotor", corpus.PyKotor(t, readObjects, b.Result.Path, "base"), `door vault_door True True True my_open vault_key Vault Key
placeable 1.00,0.00,0.00 locker True True False True 12 ['vault_key', 'dmo_medpac']
creature 0.00,-2.00,0.00 Sentry Droid 1 ['rly_cell'] [True]
creature 0.00,2.00,0.00 Juno 2 ['rly_cell'] [True]
trigger 2 True 3 20    ['0.00,0.00,-2.22', '1.00,1.00,-2.22', '0.00,1.00,-2.22']
trigger 1 False 0 28 my_ambush relay wp_arrival ['0.00,0.00,1.00', '1.00,0.00,1.00', '1.00,1.00,1.00']
encounter 2 [('rly_sentry', 1, True), ('rly_sentry', 1, True)] 0.00,3.00,0.00
store shop 120 ['dmo_medpac']
camera 1 1.00,2.00,3.75 80.0 55.0
waypoint wp_hall Hall
my_enter my_load
`)
}

func TestTheManualsQuestIsWhole(t *testing.T) {
	p := demoHalls(t, 1)
	p.Map = must(indoor.Decode(p.Map.Path, corpus.Read(t, "../docs/examples/quest.indoor")))
	b := p.build()
	b.expect("key-out-of-reach", 0)
	b.expect("key-nowhere", 0)
	b.expect("no-store", 0)
	merchant, _ := b.GIT.Objects(gamefile.Creature)[0].Template()
	opens := must(gff.Decode(b.file(merchant.String()))).Root.ResRef("ScriptDialogue")
	equal(t, "the merchant's script", string(b.file(opens+".ncs")), string(ncs.OpenStore("shop")))
	places := regexp.MustCompile(`-?\d+\.\d\d,-?\d+\.\d\d,-?\d+\.\d\d`)
	read := places.ReplaceAllString(corpus.PyKotor(t, readObjects, b.Result.Path, "quest"), "@")
	equal(t, "PyKotor", strings.TrimSpace(read), `door vault_door True True True  vault_key Vault Key
placeable @ dmo_footlocker True True False False 28 ['vault_key']
creature @ Juno 2 [] []
creature @ Sentry Droid 1 ['rly_cell'] [True]
trigger 2 True 3 20    ['@', '@', '@', '@']
trigger 0 False 0 28 my_ambush   ['@', '@', '@', '@']
store shop 120 ['dmo_medpac']
camera 1 @ 90.0 55.0
waypoint  Barracks
waypoint from_relay_1 -1`)
}

func TestKeysComeBeforeTheirLocks(t *testing.T) {
	base := demoHalls(t, 4)
	base.lock(0, "red")
	base.lock(2, "blue")
	const box = `[{"kind": "placeable", "template": "dmo_footlocker", "position": [1, 0, 0], "on_floor": true, "inventory": [%q]%s}]`
	for name, c := range map[string]struct {
		red, blue           int // the keys' rooms
		redBox              string
		outOfReach, nowhere int
	}{
		"in order":                   {red: 0, blue: 2},
		"the second behind its door": {red: 0, blue: 3, outOfReach: 1},
		"the first behind its door":  {red: 1, blue: 0, outOfReach: 1},
		"each behind the other":      {red: 3, blue: 1, outOfReach: 2},
		"in a box that it opens":     {red: 0, blue: 0, redBox: `, "key": "red"`, outOfReach: 2},
		"in a box, after its key":    {red: 0, blue: 0, redBox: `, "key": "blue"`},
		"one left out":               {red: -1, blue: 1, nowhere: 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := &project{t, base.Options}
			p.Map, p.Output = base.Map.Clone(), t.TempDir()
			if c.red >= 0 {
				p.put(c.red, fmt.Sprintf(box, "red", c.redBox))
			}
			p.put(c.blue, fmt.Sprintf(box, "blue", ""))
			b := p.build()
			b.expect("key-out-of-reach", c.outOfReach)
			b.expect("key-nowhere", c.nowhere)
		})
	}
}

func TestAKeyOnTheGroundIsOutOfReach(t *testing.T) {
	p := demoHalls(t, 2)
	p.lock(0, "red")
	p.put(0, `[{"kind": "item", "template": "dmo_medpac", "tag": "red", "position": [1, 0, 0], "on_floor": true}]`)
	if message := p.build().expect("key-out-of-reach", 1)[0].Message; !strings.Contains(message, "pick up") {
		t.Errorf("it says %q", message)
	}
}

func TestAnExitWithinTheMapNamesItsModule(t *testing.T) {
	p := demoHalls(t, 1)
	p.put(0, `[{"kind": "waypoint", "tag": "there"}, {"kind": "trigger", "outline": [[0, 0], [1, 0], [1, 1]], "exit": {"waypoint": "there"}}]`)
	b := p.build()
	b.expect("broken-exit", 0)
	link, _ := b.GIT.Objects(gamefile.Trigger)[0].Link()
	equal(t, "the module", link.Module, "base")

	p.Map.Rooms[0].Extra.Objects[1].GITFields = indoor.Fields{"LinkedToModule": ""}
	p.build().expect("broken-exit", 1)
}

func TestSettingsThatTheEngineIgnoresAreTold(t *testing.T) {
	p := demoHalls(t, 1)
	p.put(0, `[{"kind": "trigger", "outline": [[0, 0], [1, 0], [1, 1]], "trap": {"type": 3, "detect": 5, "disarm": 15}},
		{"kind": "placeable", "template": "dmo_footlocker", "trap": {"type": 3, "detect": 5}},
		{"kind": "creature", "template": "dmo_trader", "position": [0, 2, 0], "store": "shop", "conversation": "hello"}]`)
	var keys []string
	for _, f := range p.build().expect("stale-setting", 3) {
		keys = append(keys, f.Target.Key)
	}
	equal(t, "the settings", strings.Join(slices.Sorted(slices.Values(keys)), " "), "conversation trap.detect trap.disarm")
}

func TestObjectsThatOverflowTheAreasMessageAreRefused(t *testing.T) {
	p := demoHalls(t, 1)
	// Each takes 59 bytes, and 16 for each of its 10 files.
	sound := `{"kind": "sound", "fields": {"Sounds": [` + strings.Repeat(`{"Sound": "hum"},`, 9) + `{"Sound": "hum"}]}}`
	p.put(0, "["+strings.Repeat(sound+",", 279)+sound+"]")
	p.put(0, `[{"kind": "placeable", "template": "dmo_footlocker", "fields": {"Static": false}}, {"kind": "waypoint", "note": "Hall"}]`)
	const static = `{"kind": "placeable", "template": "dmo_footlocker", "fields": {"Static": true}}`
	p.put(0, "["+static+","+static+"]")
	p.build()
	p.put(0, "["+static+"]")
	if message := p.refuse("too-many-objects"); !strings.Contains(message, fmt.Sprint(280*219+26+3*32, " bytes")) {
		t.Errorf("it says %q", message)
	}
}

func TestALiftJoinsTwoFloors(t *testing.T) {
	p := demoHalls(t, 2)
	p.Map.SetEntry(0, geom.Pose{})
	for _, room := range p.Map.Paste(p.Map.Copy(0, 1)) {
		p.Map.Transform(geom.Placement{Position: geom.Vec3{60, 0, 0}}, room)
	}
	lift := indoor.DoorwaySetting{Hook: 1, Exit: &indoor.Exit{Module: "Base"}}
	p.Map.Rooms[0].SetDoorway(lift)
	p.refuse("bad-setting")
	p.Map.Rooms[2].SetDoorway(lift)
	p.lock(0, "red")
	p.put(3, `[{"kind": "placeable", "template": "dmo_footlocker", "position": [1, 0, 0], "on_floor": true, "inventory": ["red"]}]`)
	b := p.build()
	findings, _ := check.Module(t.Context(), check.Opened(must(game.OpenModule(p.Game, b.Result.Path))), nil)
	for _, f := range append(findings, b.findings...) {
		if f.Severity != diag.Note {
			t.Errorf("%v [%s]", f, f.ID)
		}
	}
	for tag, east := range map[string]float64{"door_0_1": 60, "door_2_1": 0} {
		door, _ := b.door(tag)
		link, _ := door.Link()
		waypoints := b.GIT.Objects(gamefile.Waypoint)
		arrival := waypoints[slices.IndexFunc(waypoints, func(o gamefile.Object) bool { return o.Tag() == link.Tag })]
		equal(t, "the module", link.Module, "base")
		near(t, "the arrival", arrival.Pose().Position, geom.Vec3{east, 1.5, 0})
	}
	equal(t, "paths beyond the lift", slices.ContainsFunc(b.PTH.Points(), func(p geom.Vec3) bool { return p[0] > 40 }), true)

	lift.Key = "red"
	p.Map.Rooms[0].SetDoorway(lift)
	p.build().expect("key-out-of-reach", 2)
}

func TestPathsGoRoundPlaceables(t *testing.T) {
	p := demoHalls(t, 3)
	// The footlocker is 1.1 by 0.6 m.
	crosses := func(b *built, box geom.Box) bool {
		points := b.PTH.Points()
		for from, links := range must(b.PTH.Links()) {
			for _, to := range links {
				for share := 0.0; share <= 1; share += 0.01 {
					if box.Contains(geom.Lerp(points[from], points[to], share)) {
						return true
					}
				}
			}
		}
		return false
	}
	middle := geom.Flat(p.Map.Rooms[1].Position)
	footprint := geom.BoxOf(middle.Sub(geom.Vec3{0.55, 0.3, 1}), middle.Add(geom.Vec3{0.55, 0.3, 1})).Grown(0.3)
	equal(t, "a path crosses the empty hall's middle", crosses(p.build(), footprint), true)
	p.Map.AddObject(1, indoor.Object{Kind: gamefile.Placeable, Template: demo.Footlocker, Pose: geom.Pose{Position: middle, Facing: 90}})
	b := p.build()
	b.expect("way-blocked", 0)
	equal(t, "a path crosses the footlocker", crosses(b, footprint), false)

	across := geom.Toward(p.layout().Rooms[1].Doorway(0).Heading + 90)
	for step := -10.0; step <= 10; step++ {
		p.Map.AddObject(1, indoor.Object{Kind: gamefile.Placeable, Template: demo.Footlocker, Pose: geom.Pose{Position: middle.Add(across.Mul(step))}})
	}
	p.build().expect("way-blocked", 1)
}

func TestFaultyObjectsAreRefusedWithTheirPlace(t *testing.T) {
	base := demoHalls(t, 1)
	for text, want := range map[string]string{
		`{"kind": "trigger", "outline": [[0, 0], [2, 2], [2, 0], [0, 2]]}`:                                "crosses itself",
		`{"kind": "trigger", "outline": [[0, 0], [1, 1], [2, 2]]}`:                                        "encloses nothing",
		`{"kind": "encounter", "template": "x"}`:                                                          "needs an outline",
		`{"kind": "trigger", "outline": [[0, 0], [1, 0], [1, 1]], "trap": {}, "exit": {"waypoint": "a"}}`: "not both",
		`{"kind": "monster"}`:                                                          "not a kind",
		`{"kind": "creature", "template": "relay/"}`:                                   "MODULE/NAME",
		`{"kind": "creature", "template": "relay/rly_sentri"}`:                         "rly_sentry",
		`{"kind": "placeable", "template": "dmo_footlockr", "tag": "a"}`:               "dmo_footlocker",
		`{"kind": "placeable", "template": "dmo_footlocker", "key": "Vault Key"}`:      "underscores",
		`{"kind": "placeable", "template": "dmo_footlocker", "difficulty": 999}`:       "0 to 255",
		`{"kind": "placeable", "template": "dmo_footlocker", "fields": {"onopen": 1}}`: "OnOpen",
	} {
		p := &project{t, base.Options}
		p.Map = base.Map.Clone()
		p.put(0, "["+text+"]")
		findings := p.refusals()
		if len(findings) != 1 || findings[0].At == nil || findings[0].Target.Kind != "object" || !strings.Contains(findings[0].Message+findings[0].Remedy, want) {
			t.Errorf("%s: got %+v, want one error with %q", text, findings, want)
		}
	}
}

func (p *project) refusals() diag.List {
	_, findings, _ := build.Build(p.Context(), p.Options)
	return slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Severity != diag.Error })
}

// A move is a mirroring in X, then a turn, then a step, worked out without package geom.
type move struct {
	mirror  bool
	degrees float64
	step    [3]float64
}

func (m move) direction(x, y float64) (float64, float64) {
	if m.mirror {
		x = -x
	}
	sin, cos := math.Sincos(m.degrees * math.Pi / 180)
	return x*cos - y*sin, x*sin + y*cos
}

// apply changes the fields of a GIT entry that say where it is.
func (m move) apply(s *gff.Struct, isCorner bool) {
	for _, l := range [][3]string{{"X", "Y", "Z"}, {"XPosition", "YPosition", "ZPosition"}, {"PointX", "PointY", "PointZ"}, {"XOrientation", "YOrientation"}} {
		if s.Value(l[0]) == nil {
			continue
		}
		x, y := m.direction(s.Float(l[0]), s.Float(l[1]))
		if length := math.Hypot(x, y); l[2] == "" {
			x, y = x/cmp.Or(length, 1), y/cmp.Or(length, 1)
		} else if !isCorner {
			x, y = x+m.step[0], y+m.step[1]
			s.Set(l[2], gff.Float(s.Float(l[2])+m.step[2]))
		}
		s.Set(l[0], gff.Float(x))
		s.Set(l[1], gff.Float(y))
	}
	turned := func(bearing float64) float64 {
		x, y := m.direction(-math.Sin(bearing), math.Cos(bearing))
		return math.Atan2(-x, y)
	}
	for i, field := range s.Fields {
		switch value := field.Value.(type) {
		case gff.Float:
			if field.Label == "Bearing" || field.Label == "Orientation" {
				s.Fields[i].Value = gff.Float(turned(float64(value)))
			}
		case gff.Vector:
			x, y := m.direction(float64(value[0]), float64(value[1]))
			s.Fields[i].Value = gff.Vector{float32(x + m.step[0]), float32(y + m.step[1]), value[2] + float32(m.step[2])}
		case gff.Orientation:
			sin, cos := math.Sincos(turned(2*math.Atan2(float64(value[3]), float64(value[0]))) / 2)
			s.Fields[i].Value = gff.Orientation{float32(cos), 0, 0, float32(sin)}
		case gff.List:
			for _, entry := range value {
				m.apply(entry, field.Label == "Geometry")
			}
			if field.Label == "Geometry" && m.mirror { // it still runs the same way round
				slices.Reverse(value[1:])
			}
		}
	}
}

// isAlike reports whether two values have one type and are equal, places within 1 mm.
func isAlike(label string, a, b gff.Value) bool {
	if b == nil || gff.TypeName(a) != gff.TypeName(b) {
		return false
	}
	switch a := a.(type) {
	case gff.Float:
		off := float64(a - b.(gff.Float))
		if label == "Bearing" || label == "Orientation" {
			off = math.Remainder(off, 2*math.Pi)
		}
		return math.Abs(off) < 0.001
	case gff.Vector:
		return geom.Distance(geom.From32(a), geom.From32(b.(gff.Vector))) < 0.001
	case gff.Orientation: // a quaternion and its negative are one turn
		q := b.(gff.Orientation)
		return math.Abs(float64(a[0]*q[3]-a[3]*q[0])) < 0.0005 && q[1] == 0 && q[2] == 0
	case gff.ResRef:
		return strings.EqualFold(string(a), string(b.(gff.ResRef)))
	case gff.List:
		return slices.EqualFunc(a, b.(gff.List), func(a, b *gff.Struct) bool { return isAlike("", a, b) })
	case *gff.Struct:
		s := b.(*gff.Struct)
		return a.ID == s.ID && len(a.Fields) == len(s.Fields) &&
			!slices.ContainsFunc(a.Fields, func(f gff.Field) bool { return !isAlike(f.Label, f.Value, s.Value(f.Label)) })
	}
	return gff.Equal(a, b)
}

func TestRealObjectsSurviveAMap(t *testing.T) {
	var originals []gamefile.Object
	for _, path := range append(corpus.Glob(t, "mods/*.mod"), corpus.Path(t, "k2", "Modules", "904MAL.mod")) {
		area, _, err := gamefile.Load(must(erf.Open(path)))
		originals = append(originals, must(area, err).GIT.All()...)
	}
	p := demoHalls(t, 1)
	p.Game = nil
	// The objects are taken into a room that is itself turned and mirrored.
	p.Map.Rooms[0].Place(geom.Placement{Position: geom.Vec3{30, 40, 1}, Rotation: 20, FlipY: true})
	for _, entry := range originals {
		p.Map.AddObject(0, object.FromGIT(entry, res.K1))
	}
	saved := must(p.Map.Encode())
	for _, m := range []move{{}, {false, 90, [3]float64{70, 0, 0}}, {true, 0, [3]float64{70, 0, 2}}, {true, 217.5, [3]float64{5, 90, -3}}} {
		p.Map, p.Output = must(indoor.Decode(p.Map.Path, saved)), t.TempDir()
		p.Map.Transform(geom.Placement{FlipX: m.mirror, Rotation: m.degrees, Position: m.step}, 0)
		git := p.build().GIT
		for _, kind := range gamefile.ListedKinds() {
			want := slices.DeleteFunc(slices.Clone(originals), func(o gamefile.Object) bool { return o.Kind != kind })
			got := git.Objects(kind)
			for i, o := range got[len(got)-len(want):] { // after the hall's own doors
				moved := want[i].Clone()
				if m.apply(moved, false); !isAlike("", moved, o.Struct) {
					t.Fatalf("after %v:\ngot  %v\nwant %v", m, o.Fields, moved.Fields)
				}
			}
		}
	}
	t.Log(len(originals), "objects")
}

// gameWithMods returns the corpus's first game with the 25 real modules for its own.
func gameWithMods(t *testing.T) *game.Installation {
	dir := t.TempDir()
	for name, target := range map[string]string{"modules": "mods", "data": "k1/data", "chitin.key": "k1/chitin.key", "dialog.tlk": "k1/dialog.tlk", "swkotor.exe": "k1/swkotor.exe"} {
		if err := os.Symlink(corpus.Path(t, target), filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	return must(game.Open(dir))
}

// A pairing walks from a borrowed resource and its original through all that they name.
type pairing struct {
	*testing.T
	own, source, built res.Source
	seen               map[[2]res.ID]bool
}

func (p pairing) follow(was, is string, t res.Type) {
	original, had := p.source.Find(was, t)
	_, isOwn := p.own.Find(was, t)
	pair := [2]res.ID{res.NewID(was, t), res.NewID(is, t)}
	if !had || p.seen[pair] || t == res.NCS && !isOwn {
		return
	}
	p.seen[pair] = true
	borrowed, ok := p.built.Find(is, t)
	if !ok {
		p.Fatalf("%s of %s is missing as %s", original.ID, original.Origin, is)
	}
	a, b := slices.Clone(must(original.Bytes())), must(borrowed.Bytes())
	if t == res.NCS {
		for _, s := range must(ncs.Strings(a)) {
			if name := string(b[s.Offset:][:len(s.Text)]); !s.IsTag {
				for _, t := range []res.Type{res.NCS, res.DLG, res.UTC, res.UTI, res.UTP, res.UTM} {
					p.follow(s.Text, name, t)
				}
				copy(a[s.Offset:], name)
			}
		}
	} else if file, err := gff.Decode(a); err == nil {
		other := must(gff.Decode(b))
		names := gamefile.References(other)
		for i, reference := range gamefile.References(file) {
			p.follow(reference.Name, names[i].Name, reference.Type)
			reference.Rename("")
			names[i].Rename("")
		}
		for _, label := range []string{"TemplateResRef", "ResRef"} {
			file.Root.Delete(label)
			other.Root.Delete(label)
		}
		a, b = file.Encode(), other.Encode()
	}
	if !slices.Equal(a, b) {
		p.Errorf("%s of %s differs from %s in more than names", original.ID, original.Origin, borrowed.ID)
	}
}

func TestRealCreaturesAndPlaceablesBringAllTheyName(t *testing.T) {
	inst := gameWithMods(t)
	p := demoHalls(t, 1)
	p.Game = inst
	modules := map[string]*game.Module{}
	for _, name := range inst.ModuleNames() {
		modules[name] = must(inst.Module(name))
		for _, entry := range modules[name].Own().Entries() {
			if kind, _ := gamefile.KindOf(entry.Type); kind == gamefile.Creature || kind == gamefile.Placeable {
				p.Map.AddObject(0, indoor.Object{Kind: kind, Template: name + "/" + entry.Name, Pose: geom.Pose{Position: geom.Vec3{0, 0, 9}}})
			}
		}
	}
	b := p.build()
	mounted := must(game.OpenModule(inst, b.Result.Path))
	seen, next := map[string]map[[2]res.ID]bool{}, map[gamefile.Kind]int{}
	for _, o := range p.Map.Rooms[0].Extra.Objects {
		module, name, _ := strings.Cut(o.Template, "/")
		id, _ := b.GIT.Objects(o.Kind)[next[o.Kind]].Template()
		if next[o.Kind]++; seen[module] == nil {
			seen[module] = map[[2]res.ID]bool{}
		}
		pairing{t, modules[module].Own(), modules[module], mounted, seen[module]}.follow(name, id.Name, id.Type)
	}
	findings, err := check.Module(t.Context(), check.Opened(mounted), nil)
	if must(findings, err).Err() != nil {
		t.Error(findings.Err())
	}
	t.Log(next, "in", len(b.own.Entries()), "files")
}
