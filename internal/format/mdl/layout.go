package mdl

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// The file starts with a zero and two sizes. Every offset in it counts from the
// end of these, and so does every place in this package.
const prefixSize = 12

// The model header, whose first 80 bytes an animation's header shares.
const (
	headerName      = 8
	headerRoot      = 40
	headerNodeCount = 44
	headerKind      = 76
	modelClass      = 80
	modelAnimations = 88
	modelSupermodel = 136
	modelHead       = 168
	modelMDXSize    = 176
	modelNames      = 184
	modelSize       = 196

	animationLength = 80
	animationStart  = 88
	animationEvents = 120
	animationSize   = 136

	nameSize = 32
)

// The node header, which the headers of the node's kind follow.
const (
	nodeNumber      = 2
	nodeName        = 4
	nodeOwner       = 8
	nodeParent      = 12
	nodePosition    = 16
	nodeOrientation = 28 // w, x, y, z
	nodeChildren    = 44
	nodeControllers = 56
	nodeData        = 68
	nodeSize        = 80

	lightFlareNames = 52
	lightSize       = 92

	emitterTexture   = 128
	emitterChunk     = 160
	emitterChunkSize = 16
	emitterSize      = 224

	referenceSize = 36
)

// The mesh header in its K1 form, and the headers that may follow it.
const (
	meshFaces        = 8
	meshBox          = 20
	meshRadius       = 44
	meshCenter       = 48
	meshDiffuse      = 60
	meshAmbient      = 72
	meshTransparency = 84
	meshTexture      = 88
	meshLightmap     = 120
	meshIndexCounts  = 176
	meshIndexLists   = 188
	meshCounters     = 200
	meshRowSize      = 252
	meshRowFlags     = 256
	meshColumns      = 260
	meshVertexCount  = 304
	meshTextureCount = 306
	meshLightmapped  = 308
	meshBackground   = 310
	meshRender       = 313
	meshK2Fields     = 314 // where K2 has k2Fields as well
	meshArea         = 316
	meshRows         = 324
	meshPositions    = 328
	meshSize         = 332

	skinBoneMap      = 20
	skinOrientations = 28
	skinPositions    = 40
	skinConstants    = 52
	skinSize         = 100

	danglyPositions = 24
	danglySize      = 28
	collisionSize   = 4
	saberNormals    = 8
	saberSize       = 20
)

// k2Fields say that a mesh has no dirt and shows in holograms.
var k2Fields = []byte{0, 0, 1, 0, 1, 0, 0, 0}

// The columns that an MDX row can have, their sizes, and their flags.
const (
	columnPosition   = 0
	columnNormal     = 1
	columnUV         = 3
	columnLightmapUV = 4
	columnTangents   = 7 // the first of four
	columnCount      = 11
)

var (
	columnSizes = [columnCount]int{12, 12, 4, 8, 8, 8, 8, 36, 36, 36, 36}
	columnFlags = [columnCount]uint32{0x1, 0x20, 0x40, 0x2, 0x4, 0x8, 0x10, 0x80, 0x100, 0x200, 0x400}
)

// Records.
const (
	faceDistance   = 12
	faceMaterial   = 16
	faceNeighbours = 20
	faceVertices   = 26
	faceSize       = 32
	noNeighbour    = 0xFFFF

	treeLeft  = 24
	treeRight = 28
	treeFace  = 32
	treePlane = 36
	treeSize  = 40

	vectorSize     = 12
	quaternionSize = 16
)

// A signature is the two function pointers that the game's own compiler left at
// the start of a header. The engine tells the kinds of header apart by them.
type signature [2]uint32

type signatures struct{ model, animation, mesh, skin, dangly signature }

var signaturesOf = [...]signatures{
	res.K1: {
		signature{4273776, 4216096}, signature{4273392, 4451552},
		signature{4216656, 4216672}, signature{4216592, 4216608}, signature{4216640, 4216624},
	},
	res.K2: {
		signature{4285200, 4216320}, signature{4284816, 4522928},
		signature{4216880, 4216896}, signature{4216816, 4216832}, signature{4216864, 4216848},
	},
}

const xboxK1, xboxK2 = 4254992, 4285872

func (s *signatures) ofMesh(kind Kind) signature {
	switch {
	case kind&flagSkin != 0:
		return s.skin
	case kind&flagDangly != 0:
		return s.dangly
	}
	return s.mesh
}

// A block is bytes whose bounds Decode has checked, read and written by place.
type block []byte

func (b block) u16(at int) int       { return int(binary.LittleEndian.Uint16(b[at:])) }
func (b block) u32(at int) uint32    { return binary.LittleEndian.Uint32(b[at:]) }
func (b block) int(at int) int       { return int(b.u32(at)) }
func (b block) signed(at int) int    { return int(int32(b.u32(at))) }
func (b block) float(at int) float64 { return float64(math.Float32frombits(b.u32(at))) }

func (b block) vector(at int) geom.Vec3 {
	x, y, z := b.xyz(at)
	return geom.Vec3{x, y, z}
}

// xyz is vector for loops over all vertices, in which an array would cost more
// than the work does.
func (b block) xyz(at int) (x, y, z float64) {
	b = b[at : at+vectorSize]
	return b.float(0), b.float(4), b.float(8)
}

func (b block) box(at int) geom.Box {
	return geom.Box{Min: b.vector(at), Max: b.vector(at + vectorSize)}
}

// wFirst reads a quaternion as node headers store it.
func (b block) wFirst(at int) mgl64.Quat { return mgl64.Quat{W: b.float(at), V: b.vector(at + 4)} }

// wLast reads a quaternion as controllers store it.
func (b block) wLast(at int) mgl64.Quat { return mgl64.Quat{W: b.float(at + 12), V: b.vector(at)} }

func (b block) setU16(at, v int)           { binary.LittleEndian.PutUint16(b[at:], uint16(v)) }
func (b block) setU32(at int, v uint32)    { binary.LittleEndian.PutUint32(b[at:], v) }
func (b block) setInt(at, v int)           { b.setU32(at, uint32(v)) }
func (b block) setFloat(at int, v float64) { b.setU32(at, math.Float32bits(float32(v))) }

func (b block) setVector(at int, v geom.Vec3) {
	for k, c := range v {
		b.setFloat(at+4*k, c)
	}
}

func (b block) setBox(at int, box geom.Box) {
	b.setVector(at, box.Min)
	b.setVector(at+vectorSize, box.Max)
}

func (b block) setFlag(at int, on bool) {
	if on {
		b[at] = 1
	}
}

func (b block) setWFirst(at int, q mgl64.Quat) {
	b.setFloat(at, q.W)
	b.setVector(at+4, q.V)
}

func (b block) setWLast(at int, q mgl64.Quat) {
	b.setVector(at, q.V)
	b.setFloat(at+12, q.W)
}

func (b block) setName(at, size int, name string) {
	clear(b[at : at+size])
	copy(b[at:at+size], name)
}

func (b block) setSignature(at int, s signature) {
	b.setU32(at, s[0])
	b.setU32(at+4, s[1])
}

// A table is a run of records whose bounds Decode has checked.
type table struct{ at, count int }
