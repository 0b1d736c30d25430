package export_test

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/kit"
)

// A model is a .glb as the specification has it, read without the exporter's types.
type model struct {
	Scenes []struct{ Nodes []int }
	Nodes  []node
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Material   int
		}
	}
	Materials []struct {
		OcclusionTexture *struct{ Index, TexCoord int }
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset int }

	content []byte
}

type node struct {
	Name        string
	Mesh        *int
	Children    []int
	Translation geom.Vec3
	Rotation    *mgl64.Vec4
	Scale       *geom.Vec3
}

func readModel(t *testing.T, data []byte) *model {
	t.Helper()
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	m := &model{content: data[end+8:]}
	if err := json.Unmarshal(data[20:end], m); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *model) layer(name string) (nodes []node) {
	for _, top := range m.Scenes[0].Nodes {
		for _, child := range m.Nodes[top].Children {
			if m.Nodes[top].Name == name {
				nodes = append(nodes, m.Nodes[child])
			}
		}
	}
	return nodes
}

// box returns the box around a node's vertices, in the game's axes.
func (m *model) box(n node) geom.Box {
	box := geom.BoxOf()
	for _, primitive := range m.Meshes[*n.Mesh].Primitives {
		accessor := m.Accessors[primitive.Attributes["POSITION"]]
		for vertex := range slices.Chunk(m.content[m.BufferViews[accessor.BufferView].ByteOffset:][:12*accessor.Count], 12) {
			var p geom.Vec3
			for k := range p {
				if p[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(vertex[4*k:]))); n.Scale != nil {
					p[k] *= n.Scale[k]
				}
			}
			if n.Rotation != nil {
				p = n.Rotation.Quat().Rotate(p)
			}
			p = p.Add(n.Translation)
			box.Add(geom.Vec3{p[0], -p[2], p[1]})
		}
	}
	return box
}

func TestAModelIsUprightAndInPlace(t *testing.T) {
	s := demoSite(t)
	s.m.Name = indoor.NewName("\xff\"\x00")
	m := readModel(t, exported(t, s.subject(), export.GLB, export.Options{Game: s.game}))
	rooms, walkmeshes := m.layer("Rooms"), m.layer("Walkmesh")
	if len(rooms) != 2 || *rooms[0].Mesh != *rooms[1].Mesh || len(m.layer("Doors")) == 0 || m.layer("Doors")[0].Mesh == nil {
		t.Fatalf("want two rooms that share a mesh, and doors; got %+v", m.Nodes)
	}
	for i, room := range s.layout(t).Rooms {
		want := geom.BoxOf()
		for mesh := range must(room.Component.Model.Load()).Meshes() {
			for v := 0; mesh.Drawn && v < mesh.VertexCount; v++ {
				want.Add(room.Placement.Point(mesh.Point(v)))
			}
		}
		for _, pair := range [][2]geom.Box{{m.box(rooms[i]), want}, {m.box(walkmeshes[i]), room.Walkmesh().Box()}} {
			if geom.Distance(pair[0].Min, pair[1].Min)+geom.Distance(pair[0].Max, pair[1].Max) > 0.001 {
				t.Errorf("room %d fills %v, want %v", i, pair[0], pair[1])
			}
		}
		if !strings.Contains(rooms[i].Name, room.Component.ID) {
			t.Errorf("room %d is called %q", i, rooms[i].Name)
		}
	}
	lit := 0
	for _, primitive := range m.Meshes[*rooms[0].Mesh].Primitives {
		_, hasSet := primitive.Attributes["TEXCOORD_1"]
		if lightmap := m.Materials[primitive.Material].OcclusionTexture; lightmap != nil && lightmap.TexCoord == 1 && hasSet {
			lit++
		}
	}
	if lit == 0 {
		t.Error("no surface has a lightmap on the second set of UVs")
	}
}

// validate returns the errors and warnings of the Khronos validator.
func validate(t *testing.T, data []byte) (problems []string) {
	t.Helper()
	if exec.CommandContext(t.Context(), "node", "-e", `require.resolve("gltf-validator")`).Run() != nil {
		t.Skip("the validator needs Node and `npm ci`")
	}
	path := filepath.Join(t.TempDir(), "model.glb")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "node", filepath.Join("testdata", "validate.js"), path)
	command.Stderr = t.Output()
	var messages []struct {
		Severity         int // 0 for an error, 1 for a warning
		Message, Pointer string
	}
	if err := json.Unmarshal(must(command.Output()), &messages); err != nil {
		t.Fatal(err)
	}
	for _, m := range messages {
		if m.Severity <= 1 {
			problems = append(problems, m.Pointer+": "+m.Message)
		}
	}
	return problems
}

func validateAll(t *testing.T, subjects map[string]export.Subject, inst *game.Installation) {
	for _, name := range slices.Sorted(maps.Keys(subjects)) {
		if problems := validate(t, exported(t, subjects[name], export.GLB, export.Options{Game: inst})); len(problems) > 0 {
			t.Errorf("%s: %d problems, the first %s", name, len(problems), problems[0])
		}
	}
}

func TestTheValidatorPassesTheDemo(t *testing.T) {
	s := demoSite(t)
	validateAll(t, s.subjects(), s.game)

	damaged := exported(t, s.subject(), export.GLB, export.Options{})
	copy(damaged[len(damaged)-8:], "\xff\xfe\xff\xfe\xff\xfe\xff\xfe")
	if len(validate(t, damaged)) == 0 {
		t.Error("the validator passes indices that are out of range")
	}
}

func TestTheValidatorPassesRealRooms(t *testing.T) {
	k1, k2 := must(game.Open(corpus.Path(t, "k1"))), must(game.Open(corpus.Path(t, "k2")))
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	subjects := map[string]export.Subject{"endarspire": export.Kit(must(kits.Kit("endarspire")))}
	for _, name := range []string{"skybox", "kitflaws"} {
		subjects[name] = export.Map(must(indoor.Load(corpus.Shared(t, "maps", name+".indoor"))), kits)
	}
	for name, inst := range map[string]*game.Installation{"tar_m10aa": k1, "tar_m02af": k1, "151har": k2, "904mal": k2} {
		subjects[name] = export.Module(must(inst.Module(name)), nil)
	}
	validateAll(t, subjects, k1)
}
