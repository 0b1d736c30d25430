package bwm

// A Material is a row of the game's surfacemat.2da.
type Material uint32

// The materials that the games' walkmeshes use.
const (
	Undefined   Material = 0
	Dirt        Material = 1
	Obscuring   Material = 2
	Grass       Material = 3
	Stone       Material = 4
	Wood        Material = 5
	Water       Material = 6
	NonWalk     Material = 7
	Transparent Material = 8
	Carpet      Material = 9
	Metal       Material = 10
	Puddles     Material = 11
	Swamp       Material = 12
	Mud         Material = 13
	Leaves      Material = 14
	Lava        Material = 15
	DeepWater   Material = 17
	Door        Material = 18
	NonWalkSoft Material = 19 // grass or snow; sources differ
)

// Walkable reports whether creatures walk on the material. Rows on which
// sources differ (16, 20 to 22 and 30) count as walkable. For a mesh from a
// file, [Mesh.Walkable] is the better guide.
func (m Material) Walkable() bool { return m.surelyFloor() || m == 16 || 20 <= m && m <= 22 || m == 30 }

// Solid reports whether the engine heeds the material when a creature moves. The
// others block sight at most.
func (m Material) Solid() bool { return m != Undefined && m != Obscuring && (m < 20 || m == 30) }

func (m Material) surelyFloor() bool {
	switch m {
	case Dirt, Grass, Stone, Wood, Water, Carpet, Metal, Puddles, Swamp, Mud, Leaves, Door:
		return true
	}
	return false
}

func (m Material) surelyWall() bool {
	switch m {
	case Undefined, Obscuring, NonWalk, Transparent, Lava, DeepWater, NonWalkSoft:
		return true
	}
	return false
}
