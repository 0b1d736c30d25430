package export

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// Walls would hide the rooms, so they show only to one who selects them.
var (
	walkableMaterial = gltfMaterial{Name: "walkable", AlphaMode: "BLEND", Surface: gltfPBR{Colour: [4]float32{0.1, 0.8, 0.3, 0.12}}}
	blockingMaterial = gltfMaterial{Name: "not walkable", AlphaMode: "BLEND", Surface: gltfPBR{Colour: [4]float32{0.9, 0.15, 0.1, 0}}}
	doorwayMaterial  = gltfMaterial{Name: "doorway", AlphaMode: "BLEND", Surface: gltfPBR{Colour: [4]float32{0.2, 0.5, 1, 0.3}}}
)

// addWalkmesh names each material with its row of surfacemat.2da, which `add` reads back.
func (g *glb) addWalkmesh(name string, walkmesh *bwm.Mesh) (node int) {
	out := gltfMesh{Name: name}
	addFaces := func(faces []bwm.Face, look gltfMaterial) {
		byRow := map[bwm.Material][]bwm.Face{}
		for _, face := range faces {
			byRow[face.Material] = append(byRow[face.Material], face)
		}
		for _, row := range slices.Sorted(maps.Keys(byRow)) {
			material := look
			material.Name = fmt.Sprint(look.Name, " ", row)
			add(&out.Primitives, g.addPrimitive(packWalkmesh(walkmesh, byRow[row]), g.addMaterial(material)))
		}
	}
	addFaces(walkmesh.Faces[:walkmesh.Walkable], walkableMaterial)
	addFaces(walkmesh.Faces[walkmesh.Walkable:], blockingMaterial)
	return add(&g.Nodes, gltfNode{Name: name, Mesh: new(add(&g.Meshes, out))})
}

// addDoorways returns a component's layer of doorways, even if that is empty. Each
// is a low sheet along its edges, with its origin at the hook.
func (g *glb) addDoorways(labelled *labelledScene) []int {
	const height = 0.5
	layer := gltfNode{Name: "Doorways"}
	for i, d := range labelled.doorways {
		if d.Hook != i {
			continue
		}
		foot := []geom.Segment{d.Span}
		if d.Marked {
			foot = nil
			for _, edge := range d.Edges {
				foot = append(foot, labelled.Instances[0].Walkmesh.Edge(edge))
			}
		}
		var sheet mesh.Walkmesh
		for _, s := range foot {
			sheet.Wall(s.A.Sub(d.Position), s.B.Sub(d.Position), height)
		}
		node := gltfNode{Name: fmt.Sprint("doorway ", i), Translation: yUp(d.Position)}
		if faces := sheet.Mesh(); len(faces.Faces) > 0 {
			primitive := g.addPrimitive(packWalkmesh(faces, faces.Faces), g.addMaterial(doorwayMaterial))
			node.Mesh = new(add(&g.Meshes, gltfMesh{node.Name, []gltfPrimitive{primitive}}))
		}
		add(&layer.Children, add(&g.Nodes, node))
	}
	if labelled.doorways == nil {
		return nil
	}
	return []int{add(&g.Nodes, layer)}
}

// addLights returns a component's layer of lights, if it has any. Each is an empty
// whose name has its colour and radius, since Blender exports no lights unasked.
func (g *glb) addLights(labelled *labelledScene) []int {
	layer := gltfNode{Name: "Lights"}
	for _, n := range labelled.lights {
		c := n.Light.Color.Mul(n.Light.Multiplier)
		name := fmt.Sprintf("light %.2f %.2f %.2f radius %.1f m", c[0], c[1], c[2], n.Light.Radius)
		add(&layer.Children, add(&g.Nodes, gltfNode{Name: g.uniqueName(name), Translation: yUp(n.Transform.Origin)}))
	}
	if len(layer.Children) == 0 {
		return nil
	}
	return []int{add(&g.Nodes, layer)}
}
