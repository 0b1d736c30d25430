package populate_test

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/res"
)

// A solver plays a module from its file alone. It knows the file formats, and
// nothing of maps, levels, floors or rules.
type solver struct {
	*res.Set
	git    *gff.Struct
	floors []*bwm.Mesh
	start  int
}

func newSolver(path string) *solver {
	s := &solver{Set: must(erf.Open(path))}
	ifo := s.gff("module", res.IFO)
	area := ifo.ResRef("Mod_Entry_Area")
	s.git = s.gff(area, res.GIT)
	for _, room := range must(lyt.Decode(s.bytes(area, res.LYT))).Rooms {
		mesh := new(bwm.Mesh)
		if content := s.bytes(room.Name, res.WOK); content != nil {
			mesh = must(bwm.Decode(content))
		}
		s.floors = append(s.floors, mesh)
	}
	s.start = s.roomAt(point(ifo, "Mod_Entry_%"))
	return s
}

func (s *solver) bytes(name string, t res.Type) []byte {
	if entry, ok := s.Find(name, t); ok {
		return must(entry.Bytes())
	}
	return nil
}

// gff returns nil for a file that is left to the game.
func (s *solver) gff(name string, t res.Type) *gff.Struct {
	if content := s.bytes(name, t); content != nil {
		return must(gff.Decode(content)).Root
	}
	return nil
}

// point reads three fields, whose labels have the axis in place of %.
func point(s *gff.Struct, pattern string) (p geom.Vec3) {
	for i, axis := range []string{"X", "Y", "Z"} {
		p[i] = s.Float(strings.ReplaceAll(pattern, "%", axis))
	}
	return p
}

// roomAt returns the row with a walkable face right at p, or -1.
func (s *solver) roomAt(p geom.Vec3) int {
	for row, mesh := range s.floors {
		for face := range mesh.Walkable {
			if z, ok := mesh.Triangle(face).HeightAt(p); ok && math.Abs(z-p[2]) < 0.1 {
				return row
			}
		}
	}
	return -1
}

// locks returns the tag that the door between two rooms needs, by their rows in both orders.
func (s *solver) locks() map[[2]int]string {
	locks := map[[2]int]string{}
	for _, door := range s.git.List("Door List") {
		utd := s.gff(door.ResRef("TemplateResRef"), res.UTD)
		if utd.Byte("Locked") == 0 {
			continue
		}
		var between [2]int
		least := math.Inf(1)
		for row, mesh := range s.floors {
			for edge := range 3 * mesh.Walkable {
				if far := mesh.Edge(edge).Distance(point(door, "%")); mesh.Link(edge) >= 0 && far < least {
					between, least = [2]int{row, mesh.Link(edge)}, far
				}
			}
		}
		key := "none, since it can be forced"
		if utd.Byte("KeyRequired") == 1 && utd.Byte("Plot") == 1 {
			key = strings.ToLower(utd.Text("KeyName"))
		}
		locks[between], locks[[2]int{between[1], between[0]}] = key, key
	}
	return locks
}

// keys returns the tags of the locks.
func (s *solver) keys() []string { return slices.Compact(slices.Sorted(maps.Values(s.locks()))) }

// play returns the depth of each room that a player gets to who opens every
// container, but leaves one key behind.
func (s *solver) play(leave string) map[int]int {
	locks, held := s.locks(), map[string]bool{}
	for {
		depths, before := map[int]int{s.start: 0}, len(held)
		for queue := []int{s.start}; len(queue) > 0; queue = queue[1:] {
			row, mesh := queue[0], s.floors[queue[0]]
			for edge := range 3 * mesh.Walkable {
				next := mesh.Link(edge)
				key, locked := locks[[2]int{row, next}]
				if _, seen := depths[next]; next >= 0 && !seen && (!locked || held[key] && key != leave) {
					depths[next], queue = depths[row]+1, append(queue, next)
				}
			}
		}
		for _, placeable := range s.git.List("Placeable List") {
			utp := s.gff(placeable.ResRef("TemplateResRef"), res.UTP)
			if utp.Byte("Useable") == 0 || utp.Byte("HasInventory") == 0 || utp.Byte("Locked")+utp.Byte("Static") != 0 {
				continue
			}
			if _, reached := depths[s.roomAt(point(placeable, "%"))]; reached {
				for _, item := range utp.List("ItemList") {
					held[strings.ToLower(s.gff(item.ResRef("InventoryRes"), res.UTI).Text("Tag"))] = true
				}
			}
		}
		if len(held) == before {
			return depths
		}
	}
}
