package mdl_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

func withWalls(changes mdl.Changes) mdl.Changes {
	changes.Collision = roomSpec(res.K1).Collision
	changes.Collision.AddWall(geom.Triangle{{8, 0, 0}, {8, 0, 3}, {8, 2, 0}})
	return changes
}

// checkNewCollision requires that the node gets the walkmesh, and that all else
// is as the same changes make it without one.
func checkNewCollision(t *testing.T, m *mdl.Model, changes mdl.Changes) {
	t.Helper()
	plain := must(t)(m.Edit(changes))
	changes = withWalls(changes)
	edited, want := must(t)(m.Edit(changes)), changes.Collision
	node := edited.Collision()
	if node.FaceCount != len(want.Faces) {
		t.Fatalf("the node has %d faces, want %d", node.FaceCount, len(want.Faces))
	}
	for i, face := range want.Faces {
		for k, corner := range want.Triangle(i) {
			if geom.Distance(node.Triangle(i)[k], corner) > 1e-4 || bwm.Material(node.Face(i).Material) != face.Material {
				t.Errorf("face %d is %v of material %d, want %v of %d", i, node.Triangle(i), node.Face(i).Material, want.Triangle(i), face.Material)
			}
		}
	}
	if flaws := edited.Verify(); len(flaws) > len(plain.Verify()) {
		t.Errorf("flaws: %v", flaws)
	}
	for i, n := range plain.Nodes {
		got := edited.Nodes[i]
		if got.Name != n.Name || got.Transform != n.Transform {
			t.Errorf("node %s became %s at %v", n.Name, got.Name, got.Transform)
		}
		for v := 0; n.Mesh != nil && got.Mesh != node && v < n.Mesh.VertexCount; v++ {
			if got.Mesh.Position(v) != n.Mesh.Position(v) || got.Mesh.UV(v) != n.Mesh.UV(v) {
				t.Fatalf("vertex %d of %s has changed", v, n.Name)
			}
		}
	}
	structure, vertices, _ := m.Files(changes)
	for _, file := range []struct {
		res.Data
		want []byte
	}{{structure, edited.MDL()}, {vertices, edited.MDX()}} {
		var written bytes.Buffer
		size, _ := file.Size()
		if _, err := file.WriteTo(&written); err != nil || !bytes.Equal(written.Bytes(), file.want) || size != int64(len(file.want)) {
			t.Errorf("Files and Edit differ: %v", err)
		}
	}
}

func TestCollisionNodeIsReplacedOrAdded(t *testing.T) {
	without := roomSpec(res.K2)
	without.Collision = nil
	for _, spec := range []mdl.Spec{roomSpec(res.K1), without, {Name: "empty", Game: res.K1}} {
		for _, changes := range []mdl.Changes{{}, everyChange} {
			checkNewCollision(t, must(t)(mdl.New(spec)), changes)
		}
	}
}

func TestReplacingTheCollisionNodeLeavesNoBulkBehind(t *testing.T) {
	m := room(t)
	again := must(t)(m.Edit(mdl.Changes{Collision: roomSpec(res.K1).Collision}))
	const oneElementArrays = 3 * 4
	if len(again.MDL()) != len(m.MDL())+oneElementArrays || !slices.Equal(again.MDX(), m.MDX()) {
		t.Errorf("the files grew from %d and %d to %d and %d bytes", len(m.MDL()), len(m.MDX()), len(again.MDL()), len(again.MDX()))
	}
}
