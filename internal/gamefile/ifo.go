package gamefile

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// IFOName is the name of every module's IFO.
const IFOName = "module"

// An IFO is a module's header: which area it has, and where the player arrives.
type IFO struct{ *gff.File }

// NewIFO returns the header of a module with one area. It serves both games.
func NewIFO(areaName string) IFO {
	ifo, name := IFO{newFile("IFO", res.K1)}, resRef(areaName)
	entry := forms()["IFO"].innerOf("Mod_Area_list").new(res.K1)
	entry.Set("Area_Name", name)
	ifo.Root.Append("Mod_Area_list", entry)
	ifo.Root.Set("Mod_Entry_Area", name)
	return ifo
}

// resRef is in lower case, since the engine does not fold names that it reads
// from a GFF.
func resRef(name string) gff.ResRef { return gff.ResRef(res.Fold(name)) }

// AreaName returns the name of the module's ARE, GIT, LYT, VIS and PTH, or "".
// It seldom is the module's own name.
func (f IFO) AreaName() string {
	if areas := f.Root.List("Mod_Area_list"); len(areas) > 0 {
		return res.Fold(areas[0].ResRef("Area_Name"))
	}
	return ""
}

// EntryArea returns the area in which the player arrives.
func (f IFO) EntryArea() string { return res.Fold(f.Root.ResRef("Mod_Entry_Area")) }

// SetName sets the module's name.
func (f IFO) SetName(name gff.LocString) { f.Root.Set("Mod_Name", name) }

// Entry returns where the player arrives.
func (f IFO) Entry() geom.Pose {
	return geom.Pose{
		Position: getVec(f.Root, "Mod_Entry_X", "Mod_Entry_Y", "Mod_Entry_Z"),
		Facing:   geom.Heading(getVec(f.Root, "Mod_Entry_Dir_X", "Mod_Entry_Dir_Y")),
	}
}

// SetEntry sets where the player arrives.
func (f IFO) SetEntry(entry geom.Pose) {
	setVec(f.Root, entry.Position, "Mod_Entry_X", "Mod_Entry_Y", "Mod_Entry_Z")
	setVec(f.Root, geom.Toward(entry.Facing), "Mod_Entry_Dir_X", "Mod_Entry_Dir_Y")
}

// bearingOf returns the turn of a model from +Y in radians, from -pi to pi.
func bearingOf(facing float64) float64 { return geom.Turn(90, facing) * math.Pi / 180 }

func facingOf(bearing float64) float64 { return geom.Wrap(bearing*180/math.Pi + 90) }

// getVec reads one coordinate for each label.
func getVec(s *gff.Struct, labels ...string) (v geom.Vec3) {
	for axis, label := range labels {
		v[axis] = s.Float(label)
	}
	return v
}

func setVec(s *gff.Struct, v geom.Vec3, labels ...string) {
	for axis, label := range labels {
		s.Set(label, gff.Float(v[axis]))
	}
}

func flag(on bool) gff.Byte {
	if on {
		return 1
	}
	return 0
}
