package build_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestWhichDoorStandsInAJoint(t *testing.T) {
	type side struct {
		doorway, door float64 // widths
		extra         kit.HookExtra
	}
	plain, framed := side{doorway: 4, door: 4}, side{4, 4, kit.HookExtra{DoorOffset: -0.4}}
	frameless, doorless := side{4, 4, kit.HookExtra{DoorOffset: 0.4}}, side{4, 4, kit.HookExtra{Doorless: true}}
	for name, test := range map[string]struct {
		south, north side
		kit          string  // whose door it is
		y            float64 // from the seam
	}{
		"equals":                     {plain, plain, "south", 0},
		"the one that fits":          {side{doorway: 6, door: 6}, plain, "north", 0},
		"a wrongly declared width":   {side{doorway: 3.6, door: 6.6}, side{doorway: 4.5, door: 4.5}, "south", 0},
		"the frame's owner":          {frameless, framed, "north", 0.4},
		"two frames":                 {framed, framed, "south", -0.4},
		"no frame":                   {frameless, frameless, "south", 0},
		"a frame that is too deep":   {side{4, 4, kit.HookExtra{DoorOffset: -0.7}}, plain, "south", -0.45},
		"a door meets an open seam":  {doorless, plain, "north", 0},
		"a seam that had no door":    {doorless, doorless, "", 0},
		"too narrow loses to a wide": {side{doorway: 4, door: 3.4}, side{doorway: 4, door: 4.6}, "north", 0},
	} {
		t.Run(name, func(t *testing.T) {
			var rooms []*kit.Component
			for i, s := range []side{test.south, test.north} {
				k := newKit([]string{"south", "north"}[i], 100)
				k.Doors[0].Width = s.door
				rooms = append(rooms, addRoom(k, "room", design{cells: hall.cells, cell: s.doorway}))
				rooms[i].Hooks[i].Extra = s.extra
			}
			p := newProject(t, rooms[0].Kit, rooms[1].Kit)
			p.Map.Add(rooms[0], geom.Placement{Position: geom.Vec3{-test.south.doorway / 2, -3 * test.south.doorway}})
			p.attach(rooms[1])
			plan, _ := p.plan()
			got := ""
			for _, door := range plan.Doors {
				if !door.Static {
					got = door.Type.Source.Name
					near(t, "the door", door.Position, geom.Vec3{0, test.y, 0})
				}
			}
			equal(t, "the door's kit", got, test.kit)
		})
	}
}

func TestEqualDoorsShareABlueprint(t *testing.T) {
	one, two := newKit("one", 100), newKit("two", 50)
	p := newProject(t, one, two)
	for _, k := range []*kit.Kit{one, two, two} {
		p.addHall(k)
	}
	module := p.build()
	equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), 4)
	equal(t, "blueprints", module.count(res.UTD), 2)
	for tag, static := range map[string]bool{"door_0_1": true, "door_0_0": false, "door_1_0": false, "door_2_0": true} {
		_, blueprint := module.door(tag)
		equal(t, tag+" is static", blueprint.Static(), static)
	}
}

func TestDoorwaySettings(t *testing.T) {
	k := newKit("one", 100)
	addDoor(k, 4, 30)
	p := halls(t, 4, k)
	p.Map.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 1, NoDoor: true})
	p.Map.Rooms[1].SetDoorway(indoor.DoorwaySetting{Hook: 1, Locked: true}) // on the later side of its joint
	p.Map.Rooms[1].SetDoorway(indoor.DoorwaySetting{Hook: 0, Door: &indoor.DoorRef{Kit: "one", Index: 1}})
	p.Map.Rooms[2].SetDoorway(indoor.DoorwaySetting{Hook: 0, NoDoor: true, Locked: true})
	module := p.build()
	equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), 3)
	_, locked := module.door("door_0_0")
	_, chosen := module.door("door_1_0")
	equal(t, "locked", locked.Locked() && !chosen.Locked(), true)
	equal(t, "the chosen door's row", chosen.Row(), 30)
	module.expect("nothing-to-lock", 1)
}

func TestExit(t *testing.T) {
	k := newKit("one", 100)
	k.Components[0].Hooks[0].Extra.Doorless = true
	p := halls(t, 1, k)
	p.Map.Rooms[0].SetDoorway(indoor.DoorwaySetting{Exit: &indoor.Exit{Module: "DANM13", Waypoint: "from14aa", Label: "Enclave"}})
	module := p.build()
	door, blueprint := module.door("door_0_0")
	link, _ := door.Link()
	equal(t, "the link", [3]string{link.Module, link.Tag, gamefile.Texts(tlk.Locale{}, link.Label)[0]}, [3]string{"danm13", "from14aa", "Enclave"})
	equal(t, "static", blueprint.Static(), false)
	arrival := module.GIT.Objects(gamefile.Waypoint)[0]
	equal(t, "the arrival's tag", arrival.Tag(), "from_danm13_1")
	near(t, "the arrival", arrival.Pose().Position, geom.Vec3{0, 3.5, 0})
	near(t, "its facing", geom.Toward(arrival.Pose().Facing), geom.Vec3{0, -1, 0})

	k.Doors = nil
	p.refuse("exit-without-door")
}

// doorTable returns a genericdoors.2da with these models.
func doorTable(models ...string) res.Entry {
	table := twoda.Table{Columns: []string{"modelname"}}
	for _, model := range models {
		table.Rows = append(table.Rows, twoda.Row{Label: "0", Cells: []string{model}})
	}
	return entry("genericdoors.2da", must(table.Encode()))
}

func TestDoorsInTheOtherGame(t *testing.T) {
	stock := func(name string) res.Entry { return entry(name+".mdl", must(mdl.New(sheet(name, ""))).MDL()) }
	closed := func(name string, width float64) res.Entry {
		mesh := bwm.New([]geom.Triangle{{{-width / 2, 0, 0}, {width / 2, 0, 0}, {0, 0, 3}}}, []bwm.Material{bwm.NonWalk})
		mesh.Object = true
		return entry(name+"0.dwk", mesh.Encode())
	}
	sized := func(a, b, c float64) []res.Entry {
		return []res.Entry{
			doorTable("dor_a", "dor_b", "dor_c"), stock("dor_a"), stock("dor_b"), stock("dor_c"),
			closed("dor_a", a), closed("dor_b", b), closed("dor_c", c),
		}
	}
	for name, test := range map[string]struct {
		game    []res.Entry // nil for none at hand
		row     int
		shipped bool
		finding string
	}{
		"has it in another row":     {[]res.Entry{doorTable("dor_a", "dor_b", "dor_c", "DOR_OWN"), stock("dor_own")}, 3, false, ""},
		"has its row but no model":  {[]res.Entry{doorTable("dor_own", "dor_b", "dor_c")}, 0, true, ""},
		"has no row":                {[]res.Entry{doorTable("dor_a", "dor_b", "dor_c"), stock("dor_b"), stock("dor_c")}, 2, false, "door-replaced"},
		"lacks the kit's stand-in":  {[]res.Entry{doorTable("dor_a", "dor_b", "dor_c"), stock("dor_b")}, 1, false, "door-replaced"},
		"has a wide stand-in":       {sized(6, 6, 9), 2, false, "door-replaced"},
		"has a narrow stand-in":     {sized(9, 6.5, 3), 1, false, "door-replaced"},
		"is not there to be looked": {nil, 2, true, "door-unchecked"},
	} {
		t.Run(name, func(t *testing.T) {
			k := newKit("one", 100)
			k.Extra.Game, k.Doors[0].Extra.Model = res.K1, "dor_own"
			putModel(k, kit.Models, sheet("dor_own", "panel"))
			k.Put(kit.Textures, "panel.tga", flat(9))
			k.Put(kit.Root, "dor_own0.dwk", closed("dor_own", 6).Data)
			p := halls(t, 2, k)
			if p.Target = res.K2; test.game != nil {
				p.Game = newGame(t, res.K2, test.game...)
			}
			module := p.build()
			_, blueprint := module.door("door_0_0")
			equal(t, "the row", blueprint.Row(), test.row)
			equal(t, "the room's game", must(module.Rooms[0].Model.Load()).Game, res.K2)
			equal(t, "the walkmesh is shipped", module.file("dor_own0.dwk") != nil, test.shipped)
			model, err := gamefile.ReadModel(module.own, "dor_own")
			if equal(t, "the model is shipped", err == nil, test.shipped); err == nil {
				equal(t, "its game", model.Game, res.K2)
				equal(t, "its texture", string(module.file(model.Textures()[0].Name+".tga")), string(flat(9)))
			}
			for _, id := range []string{"door-replaced", "door-unchecked"} {
				equal(t, id, len(ofKind(module.findings, id)) == 1, id == test.finding)
			}
		})
	}
}
