package bwm

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

// Where the tables of square's file start.
const (
	atVertices  = 136
	atFaces     = atVertices + 4*12
	atMaterials = atFaces + 2*12
	atNormals   = atMaterials + 2*4
	atDistances = atNormals + 2*12
	atTree      = atDistances + 2*4
	atAdjacency = atTree + 3*44
	atPerimeter = atAdjacency + 2*12
	atLoops     = atPerimeter + 4*8
)

// square returns the file of a floor of 2 by 2 m at height 1, with a doorway to room 5 on its east.
func square() []byte {
	var w binio.Writer
	ints := func(values ...int) {
		for _, v := range values {
			w.Int(v)
		}
	}
	floats := func(values ...float32) {
		for _, v := range values {
			w.F32(v)
		}
	}
	w.Text("BWM V1.0")
	ints(1)                                                              // a room
	w.Zeros(48)                                                          // use points
	floats(7, 8, 9)                                                      // position
	ints(4, atVertices, 2, atFaces, atMaterials, atNormals, atDistances) // geometry
	ints(3, atTree, 0, 2, atAdjacency, 4, atPerimeter, 1, atLoops)       // derived tables
	floats(0, 0, 1, 2, 0, 1, 2, 2, 1, 0, 2, 1)                           // vertices
	ints(0, 1, 2, 0, 2, 3)                                               // faces
	ints(4, 10)                                                          // materials
	floats(0, 0, 1, 0, 0, 1)                                             // normals
	floats(-1, -1)                                                       // distances
	for _, node := range [][]int{{-1, 4, 1, 1, 2}, {1, 4, 0, -1, -1}, {0, 4, 0, -1, -1}} {
		floats(-0.01, -0.01, 0.99, 2.01, 2.01, 1.01)
		ints(node...) // face, constant, plane, children
	}
	ints(-1, -1, 3, 2, -1, -1)      // adjacency
	ints(0, -1, 1, 5, 4, -1, 5, -1) // perimeter
	ints(4)                         // loops
	return w
}

// patched returns square's file with 32-bit values at offsets.
func patched(changes map[int]int) []byte {
	data := binio.Writer(square())
	for offset, value := range changes {
		data.SetInt(offset, value)
	}
	return data
}

func bits(f float32) int { return int(math.Float32bits(f)) }

func decode(t testing.TB, data []byte) *Mesh {
	t.Helper()
	m, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestDecodeAndEncode(t *testing.T) {
	want := &Mesh{
		Vertices: []geom.Vec3{{0, 0, 1}, {2, 0, 1}, {2, 2, 1}, {0, 2, 1}},
		Faces:    []Face{{[3]int{0, 1, 2}, Stone, [3]int{NoLink, 5, NoLink}}, NewFace(0, 2, 3, Metal)},
		Walkable: 2,
		Position: geom.Vec3{7, 8, 9},
	}
	if diff := cmp.Diff(want, decode(t, square())); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(square(), want.Encode()); diff != "" {
		t.Error(diff)
	}
	if empty := new(Mesh).Encode(); len(empty) != headerSize || Verify(empty) != nil {
		t.Errorf("an empty mesh takes %d bytes: %v", len(empty), Verify(empty))
	}
}

func TestDamagedFiles(t *testing.T) {
	for want, data := range map[string][]byte{
		"cut off":                     square()[:100],
		`where "BWM V1.0" belongs`:    patched(map[int]int{0: 0}),
		"its type is 7":               patched(map[int]int{8: 7}),
		"5000 vertices do not fit":    patched(map[int]int{72: 5000}),
		"the limits are":              patched(map[int]int{80: math.MaxInt32}),
		"2 materials do not fit":      patched(map[int]int{88: 1 << 30}),
		"3 of its 2 faces walkable":   patched(map[int]int{112: 3}),
		"perimeter edges do not fit":  patched(map[int]int{120: 1 << 30}),
		"a vertex lies at [NaN":       patched(map[int]int{atVertices: bits(float32(math.NaN()))}),
		"not within 100000 m":         patched(map[int]int{atVertices: bits(1e9)}),
		"face 1 names vertex 4 of 4":  patched(map[int]int{atFaces + 12: 4}),
		"room 5 lies on edge 60 of 6": patched(map[int]int{atPerimeter + 8: 60}),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if flaws := Verify(data); len(flaws) != 1 || flaws[0].Part != PartFile {
			t.Errorf("%s: flaws %v", want, flaws)
		}
	}
}

func TestVerifyNamesWhatDecodePassesOver(t *testing.T) {
	for name, c := range map[string]struct {
		changes map[int]int
		want    []Part
	}{
		"sound":               {nil, nil},
		"normal upside down":  {map[int]int{atNormals + 8: bits(-1)}, []Part{PartPlanes}},
		"stale distance":      {map[int]int{atDistances: bits(-2)}, []Part{PartPlanes}},
		"root inside out":     {map[int]int{atTree + 8: bits(11), atTree + 20: bits(-9)}, []Part{PartTree}},
		"cycle in the tree":   {map[int]int{atTree + 36: 0}, []Part{PartTree}},
		"face twice":          {map[int]int{atTree + 44 + 24: 0}, []Part{PartTree}},
		"no tree":             {map[int]int{100: 0}, []Part{PartTree}},
		"tree past the end":   {map[int]int{100: 1 << 30}, []Part{PartTree}},
		"one-way neighbour":   {map[int]int{atAdjacency + 12: -1}, []Part{PartAdjacency}},
		"no neighbours":       {map[int]int{atAdjacency + 8: -1, atAdjacency + 12: -1}, []Part{PartAdjacency}},
		"neighbours apart":    {map[int]int{atAdjacency: 4, atAdjacency + 16: 0}, []Part{PartAdjacency}},
		"outer edge left out": {map[int]int{120: 3}, []Part{PartPerimeter}},
		"link on inner edge":  {map[int]int{atPerimeter + 8: 2}, []Part{PartPerimeter, PartLinks}},
		"no loops":            {map[int]int{128: 0}, []Part{PartLoops}},
		"loop out of order":   {map[int]int{atPerimeter: 4, atPerimeter + 16: 0}, []Part{PartLoops}},
	} {
		var got []Part
		for _, flaw := range Verify(patched(c.changes)) {
			got = append(got, flaw.Part)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, Verify(patched(c.changes)), c.want)
		}
		if flaws := Verify(decode(t, patched(c.changes)).Encode()); flaws != nil {
			t.Errorf("%s: still %v after writing", name, flaws)
		}
	}
}

func TestDecodeSortsFloorsBeforeWalls(t *testing.T) {
	data := patched(map[int]int{112: 1, atMaterials: int(NonWalk), atPerimeter + 20: 9})
	m := decode(t, data)
	if runs := m.Runs(); m.Walkable != 1 || m.Faces[0].Material != Metal || len(runs) != 1 || m.Middle(runs[0].Edges) != (geom.Vec3{1, 2, 1}) {
		t.Errorf("%+v", m)
	}
	if !slices.ContainsFunc(Verify(data), func(f Flaw) bool { return f.Part == PartOrder }) {
		t.Errorf("flaws: %v", Verify(data))
	}
	// A game can make any material walkable.
	if m := decode(t, patched(map[int]int{atMaterials: int(NonWalk)})); m.Walkable != 2 {
		t.Errorf("the count of walkable faces was not trusted: %+v", m)
	}
}

func TestDecodeWeldsListedNeighbours(t *testing.T) {
	m := decode(t, square())
	m.Faces[1].Vertices = [3]int{m.AddVertex(m.Vertices[0]), m.AddVertex(m.Vertices[2]), 3}
	data := binio.Writer(m.Encode())
	if loops := decode(t, data).Perimeter(); len(loops) != 2 {
		t.Errorf("faces that are not listed as neighbours give %v", loops)
	}
	adjacency := int(binary.LittleEndian.Uint32(data[116:]))
	data.SetInt(adjacency+4*2, 3)
	data.SetInt(adjacency+4*3, 2)
	if loops := decode(t, data).Perimeter(); len(loops) != 1 {
		t.Errorf("faces that are listed as neighbours give %v", loops)
	}
}

func TestDecodeMergesEqualFaces(t *testing.T) {
	m := decode(t, square())
	m.SetLink(3*m.AddFloor(NewFace(3, 0, 2, Metal)), 6)
	m = decode(t, m.Encode())
	if diff := cmp.Diff([]Run{{5, []int{1}}, {6, []int{5}}}, m.Runs()); diff != "" || len(m.Faces) != 2 {
		t.Errorf("%d faces; %s", len(m.Faces), diff)
	}
}

func TestNewWeldsAndSorts(t *testing.T) {
	m := New([]geom.Triangle{
		{{0, 0, 0}, {1, 0, 0}, {0, 0, 3}},
		{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}},
		{{-0.0002, 0.0002, 0}, {1.0002, 0.9998, -0.0002}, {0, 1, 0}},
	}, []Material{NonWalk, Wood, Grass})
	want := []Face{NewFace(0, 1, 3, Wood), NewFace(0, 3, 4, Grass), NewFace(0, 1, 2, NonWalk)}
	if diff := cmp.Diff(want, m.Faces); diff != "" || m.Walkable != 2 {
		t.Errorf("%d walkable; %s", m.Walkable, diff)
	}
}

func TestRunsPassTheStartOfALoop(t *testing.T) {
	m := decode(t, square())
	m.SetLink(5, 7)
	m.SetLink(0, 7)
	if diff := cmp.Diff([]Run{{7, []int{5, 0}}, {5, []int{1}}}, m.Runs(), cmpopts.SortSlices(func(a, b Run) bool { return a.Link < b.Link })); diff != "" {
		t.Error(diff)
	}
	if middle := m.Middle([]int{5, 0, 1}); middle != (geom.Vec3{1, 0, 1}) {
		t.Errorf("the middle of three sides is %v", middle)
	}
}

func TestLoopsThatTouchStayApart(t *testing.T) {
	m := New([]geom.Triangle{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, {{0, 0, 0}, {-1, 0, 0}, {-1, -1, 0}}}, []Material{Dirt, Dirt})
	if diff := cmp.Diff([][]int{{0, 1, 2}, {3, 4, 5}}, m.Perimeter()); diff != "" {
		t.Error(diff)
	}
}

func TestPlacingKeepsLinksInPlace(t *testing.T) {
	m := decode(t, square())
	corpus.Property(t, func(t *rapid.T) {
		p := geom.Placement{
			Position: geom.Vec3{rapid.Float64Range(-500, 500).Draw(t, "x"), 200, 5}, Rotation: rapid.Float64Range(-720, 720).Draw(t, "turn"),
			FlipX: rapid.Bool().Draw(t, "flip x"), FlipY: rapid.Bool().Draw(t, "flip y"),
		}
		placed := m.Placed(p)
		run := placed.Runs()[0]
		if !slices.Equal(run.Edges, PlacedRun([]int{1}, p)) || geom.Distance(placed.Middle(run.Edges), p.Point(geom.Vec3{2, 1, 1})) > 1e-9 {
			t.Errorf("the doorway is %v at %v", run, placed.Middle(run.Edges))
		}
		if flaws := Verify(placed.Encode()); flaws != nil || placed.Triangle(0).Normal()[2] < 0.999 {
			t.Errorf("flaws %v, normal %v", flaws, placed.Triangle(0).Normal())
		}
		if diff := cmp.Diff(m, placed.Placed(p.Inverse()), cmpopts.EquateApprox(0, 1e-8)); diff != "" {
			t.Error(diff)
		}
	})
}

// facesAt descends a file's tree from node 0, as the engine does.
func facesAt(data []byte, p geom.Vec3, node int) []int {
	r := binio.NewReader("walkmesh", data)
	r.Seek(104)
	r.Seek(r.Int() + 44*node)
	box, face := geom.Box{Min: geom.From32(r.Vec3()), Max: geom.From32(r.Vec3())}, int(r.I32())
	r.Skip(8)
	switch {
	case !box.Contains(p):
		return nil
	case face >= 0:
		return []int{face}
	}
	return append(facesAt(data, p, r.Int()), facesAt(data, p, r.Int())...)
}

func TestReportThePlayerCannotMoveAtAll(t *testing.T) {
	middle, corners := geom.Vec3{102, 202, 5}, []geom.Vec3{{100, 200, 5}, {104, 200, 5}, {104, 204, 5}, {100, 204, 5}}
	var triangles []geom.Triangle
	for i, corner := range corners {
		triangles = append(triangles, geom.Triangle{corner, corners[(i+1)%4], middle})
	}
	data := New(triangles, slices.Repeat([]Material{Stone}, 4)).Encode()
	for face, triangle := range triangles {
		if found := facesAt(data, triangle.Center(), 0); !slices.Contains(found, face) || slices.Contains(found, (face+2)%4) {
			t.Errorf("under face %d the tree finds %v", face, found)
		}
	}
}

func TestReportTreeBuildingFails(t *testing.T) {
	triangles := []geom.Triangle{{{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}}}
	for size := 1.0; size <= 6; size++ {
		triangles = append(triangles, geom.Triangle{{-size, -size, 0}, {size, -size, 0}, {0, size, 0}})
	}
	data := New(triangles, slices.Repeat([]Material{Stone}, 7)).Encode()
	found := facesAt(data, geom.Vec3{}, 0)
	if slices.Sort(found); !slices.Equal(found, []int{0, 1, 2, 3, 4, 5, 6}) || Verify(data) != nil {
		t.Errorf("the leaves hold %v; flaws %v", found, Verify(data))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(square())
	f.Add(patched(map[int]int{8: kindObject, 112: 0}))
	f.Fuzz(func(t *testing.T, data []byte) {
		Verify(data)
		m, err := Decode(data)
		if err != nil {
			return
		}
		m.Runs()
		if again := decode(t, m.Encode()); !slices.Equal(again.Vertices, m.Vertices) {
			t.Errorf("vertices %v came back as %v", m.Vertices, again.Vertices)
		}
		for _, flaw := range Verify(m.Encode()) {
			if flaw.Part != PartOrder {
				t.Errorf("wrote a file with %v", flaw)
			}
		}
	})
}
