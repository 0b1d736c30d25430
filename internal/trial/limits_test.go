package trial_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// list returns n items, parted by commas.
func list(item string, n int) string { return strings.Repeat(item+",", n-1) + item }

// words returns the bytes of 32-bit numbers.
func words(values ...uint32) string {
	return string(must(binary.Append(nil, binary.LittleEndian, values)))
}

// star returns a walkmesh whose faces all meet in its middle.
func star(faces int) string {
	m := &bwm.Mesh{Vertices: []geom.Vec3{{}}, Walkable: faces}
	for i := range faces {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(faces))
		radius := 3 + 7*float64(i%2)
		m.Vertices = append(m.Vertices, geom.Vec3{radius * cos, radius * sin, 0})
		m.Faces = append(m.Faces, bwm.NewFace(0, 1+i, 1+(i+1)%faces, bwm.Material(1)))
	}
	return string(m.Encode())
}

// listOfOneStruct returns a GIT whose doors are all one struct.
func listOfOneStruct(n int) string {
	return "GIT V3.2" + words(56, 2, 80, 1, 92, 1, 108, 0, 108, 0, 108, uint32(4+4*n)) +
		words(math.MaxUint32, 0, 1, 8, 0, 0) + words(15, 0, 0) + "Door List\x00\x00\x00\x00\x00\x00\x00" +
		words(uint32(n)) + strings.Repeat(words(1), n)
}

func TestRefusals(t *testing.T) {
	corpus.Slow(t)
	const (
		building, checking = "build mybase.indoor", "check outpost"
		mapFile, kitFile   = "mybase.indoor", "kits/outpost.json"
		room, override     = "kits/outpost/room_1", "game/Override/"
		huge               = 200 << 20
		mostMB             = 100
	)
	for _, c := range []struct {
		name, file, content string
		size                int64 // to which zeros are added
		line, want          string
	}{
		{"large map", mapFile, "{", huge, building, "limit is 32 MB"},
		{"empty rooms", mapFile, `{"rooms":[` + list("{}", 1e6) + "]}", 0, building, "50000 objects"},
		{"values", mapFile, `{"rooms":[],"x":[` + list("1", 1e6) + "]}", 0, building, "250000 values"},
		{"nesting", mapFile, `{"x":` + strings.Repeat("[", 1e6), 0, building, "depth"},
		{"rooms", mapFile, `{"rooms":[` + list("{}", jsonfile.MaxObjects-1) + "]}", 0, building, "limit is 5000"},
		{"objects", mapFile, `{"rooms":[{"kotorkit":{"objects":[` + list("{}", indoor.MaxObjects+1) + "]}}]}", 0, building, "limit of 10000"},
		{"long name", mapFile, `{"rooms":[],"name":"` + strings.Repeat("x", 1e6) + `"}`, 0, building, "1024 bytes"},
		{"long component", mapFile, `{"rooms":[{"component":"` + strings.Repeat("x", 1e6) + `"}]}`, 0, building, "1024 bytes"},
		{"many notes", mapFile, `{"rooms":[{"kotorkit":{"objects":[` + list(`{"note":"`+strings.Repeat("x", 1000)+`"}`, 2000) + "]}}]}", 0, building, "that of 1 MB"},
		{"far room", mapFile, `{"rooms":[{"position":[1e30,0,0]}]}`, 0, building, "from the origin"},
		{"components", kitFile, `{"components":[` + list("{}", jsonfile.MaxObjects-1) + "]}", 0, building, "over 5000 components"},
		{"hooks", kitFile, `{"components":[{"id":"a","doorhooks":[` + list("{}", kit.MaxHooks+1) + "]}]}", 0, building, "500"},
		{"large MDL", room + ".mdl", "", huge, building, "limit is 64 MB"},
		{"large MDX", room + ".mdx", "", huge, building, "limit is 64 MB"},
		{"large walkmesh", room + ".wok", "", huge, building, "limit is 16 MB"},
		{"faces", room + ".wok", "BWM V1.0" + words(1) + string(make([]byte, 60)) + words(3, 136, bwm.MaxFaces+1), 8 << 20, building, "limits are 65536"},
		{"tangled walkmesh", room + ".wok", star(8000), 0, building, "too tangled"},
		{"large plan", room + ".png", "", huge, "check " + kitFile, "limit is 32 MB"},
		{"large blueprint", "kits/outpost/door0_k1.utd", "", huge, building, "limit is 16 MB"},
		{"large TXI", "kits/outpost/textures/dmo_wall.txi", "", huge, building, "limit is 1 MB"},
		{"pixels", "kits/outpost/textures/dmo_wall.tga", words(10<<16, 0, 0, 0x4000_4000, 32), huge, building, "16384 x 16384"},
		{"large layout", override + "d01aa.lyt", "", huge, checking, "limit is 4 MB"},
		{"layout rows", override + "d01aa.lyt", "beginlayout\nroomcount 1\n" + strings.Repeat("a 0 0 0\n", lyt.MaxRows+1), 0, checking, "limit of 16384"},
		{"large VIS", override + "d01aa.vis", "", huge, checking, "limit is 32 MB"},
		{"VIS entries", override + "d01aa.vis", strings.Repeat("a 1\n", 1e6), 0, checking, "limit of 16384"},
		{"large 2DA", override + "genericdoors.2da", "", huge, checking, "limit is 4 MB"},
		{"2DA cells", override + "genericdoors.2da", "2DA V2.0\n\n" + strings.Repeat("a ", 2000) + strings.Repeat("\n0", 2000), 0, checking, "over the limit"},
		{"large GIT", override + "d01aa.git", "", huge, checking, "limit is 16 MB"},
		{"shared structs", override + "d01aa.git", listOfOneStruct(2e6), 0, checking, "shared so often"},
		{"archive entries", "a.mod", "MOD V1.0" + words(0, 0, 1<<20, 160, 160, 160), huge, "check a.mod", "limit is 524288"},
		{"shared entries", "a.mod", "MOD V1.0" + words(0, 0, 99, 1000, 1000, 32) + strings.Repeat(words(0, huge), 99), huge, "extract a.mod", "limit of 4 GB"},
		{"stored map", "a.mod", "MOD V1.0" + words(0, 0, 1, 160, 160, 184) + string(make([]byte, 128)) +
			"kotorkit_map\x00\x00\x00\x00" + words(0, uint32(res.TXT), 192, huge), huge + 192, "import a.mod", "kotorkit_map.txt: it has 200 MB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.write(c.file, c.content)
			ok(t, os.Truncate(d.path(c.file), max(c.size, int64(len(c.content)))))
			o := d.try(strings.Fields(c.line)...)
			if !o.says(c.want) || o.heapMB >= mostMB {
				t.Errorf("want %q in under %d MB, got %d MB and %.500s", c.want, mostMB, o.heapMB, fmt.Sprint(o.Findings))
			}
			t.Logf("%d MB of heap, %v of CPU", o.heapMB, o.cpu)
		})
	}
}

// grouped writes a number as the manual does.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func TestManualStatesTheLimits(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/limits.md")))
	megabytes := func(size int) string { return grouped(size>>20) + " MB" }
	for what, limit := range map[string]string{
		"TXI":                                         megabytes(res.MaxTXISize),
		"LYT, 2DA":                                    megabytes(res.MaxTableSize),
		"GFF (ARE, GIT and so on), walkmesh":          megabytes(res.MaxGFFSize),
		"Map, kit JSON, VIS, a room's PNG":            megabytes(res.MaxTextSize),
		"MDL, MDX":                                    megabytes(res.MaxModelSize),
		"Any other resource that is read":             megabytes(res.MaxSize),
		"Objects in a JSON file":                      grouped(jsonfile.MaxObjects),
		"Values in a JSON file":                       grouped(jsonfile.MaxValues),
		"Rooms in a map":                              grouped(indoor.MaxRooms),
		"Placed objects in a map":                     grouped(indoor.MaxObjects),
		"Bytes in a name, note or label":              grouped(indoor.MaxText),
		"All of a map's notes, labels and room names": megabytes(indoor.MaxTexts),
		"Texts of an area's name":                     grouped(indoor.MaxNameTexts),
		"Metres from the origin":                      grouped(geom.Reach),
		"Components in a kit":                         grouped(kit.MaxComponents),
		"Doors in a kit":                              grouped(kit.MaxDoors),
		"Hooks on a component":                        grouped(kit.MaxHooks),
		"Resources in a built module":                 grouped(erf.MaxEntries),
		"Characters in a ResRef":                      grouped(res.MaxNameLength),
		"Rows in a section of a LYT":                  grouped(lyt.MaxRows),
		"Entries in a VIS":                            grouped(vis.MaxRooms),
		"Depth of a GFF":                              grouped(gff.MaxDepth),
		"Nodes in a model":                            grouped(mdl.MaxNodes),
		"Depth of a model":                            grouped(mdl.MaxDepth),
		"Faces in a walkmesh":                         grouped(bwm.MaxFaces),
		"Pairs of floor faces that lie close":         grouped(bwm.MaxNearPairs),
		"Pixels along a side of an image":             grouped(bitmap.MaxSide),
		"Pixels in an image":                          grouped(bitmap.MaxPixels),
	} {
		if row := "| " + what + " | " + limit + " |"; !strings.Contains(page, row) {
			t.Errorf("docs/limits.md lacks the row %s", row)
		}
	}
}
