package export

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// layers are the nodes at the top of a .glb, each over one kind of instance.
var layers = []struct {
	name string
	kind scene.Kind
}{
	{"Rooms", scene.Room}, {"Doors", scene.Door}, {"Door frames and walls", scene.Piece},
	{"Placeables", scene.Object}, {"Scenery", scene.Scenery}, {"Sky", scene.Sky},
}

// walkmeshLift raises the walkmesh's layer, so that it does not flicker in the
// visible floor. The vertices themselves are exact.
const walkmeshLift = 0.01

// A glb is a document in the making. A shape is stored once however often it is
// placed, and so are textures and materials.
type glb struct {
	gltfDocument
	textures  *scene.Textures
	images    images
	meshes    map[*scene.Shape]*int
	materials map[gltfMaterial]int
	names     map[string]int // how many nodes have asked for each
}

func writeGLB(ctx context.Context, w io.Writer, labelled *labelledScene, options Options) (diag.List, error) {
	g := &glb{
		textures: scene.NewTextures(options.source()),
		meshes:   map[*scene.Shape]*int{}, materials: map[gltfMaterial]int{}, names: map[string]int{},
	}
	g.Asset = gltfAsset{Version: "2.0", Generator: "kotorkit"}
	var shapes []*scene.Shape
	for _, in := range labelled.Instances {
		if _, known := g.meshes[in.Shape]; !known && len(in.Shape.Meshes) > 0 {
			g.meshes[in.Shape], shapes = nil, append(shapes, in.Shape)
		}
	}
	if err := g.addImages(ctx, shapes, options.Progress); err != nil {
		return nil, err
	}
	if err := g.addShapes(ctx, shapes); err != nil {
		return nil, err
	}
	g.Scenes = []gltfScene{{labelled.title, slices.Concat(g.addLayers(labelled.Instances), g.addDoorways(labelled), g.addLights(labelled))}}
	if len(g.Meshes) == 0 {
		return g.textures.Findings(), nothingToShow.New(labelled.title, "none of its models or walkmeshes can be read")
	}
	return g.textures.Findings(), g.writeGLB(w)
}

// addShapes makes a mesh of each shape, with a primitive for each material.
func (g *glb) addShapes(ctx context.Context, shapes []*scene.Shape) error {
	type part struct {
		shape    *scene.Shape
		material int
		meshes   []*scene.Mesh
	}
	var parts []part
	for _, shape := range shapes {
		byMaterial := map[int]int{}
		for _, mesh := range shape.Meshes {
			material := g.addMaterial(g.materialOf(shape, mesh))
			if _, known := byMaterial[material]; !known {
				byMaterial[material] = add(&parts, part{shape: shape, material: material})
			}
			add(&parts[byMaterial[material]].meshes, mesh)
		}
		g.meshes[shape] = new(add(&g.Meshes, gltfMesh{Name: shape.Name}))
	}
	packed, err := parallel.Map(ctx, parts, func(p part) (*geometry, error) {
		material := g.Materials[p.material]
		return packMeshes(p.meshes, material.Surface.Texture.given, material.Occlusion.given), nil
	})
	if err != nil {
		return err
	}
	for i, p := range parts {
		add(&g.Meshes[*g.meshes[p.shape]].Primitives, g.addPrimitive(packed[i], p.material))
	}
	return nil
}

func (g *glb) addMaterial(material gltfMaterial) int {
	if _, known := g.materials[material]; !known {
		g.materials[material] = add(&g.Materials, material)
	}
	return g.materials[material]
}

// addLayers returns the nodes at the top.
func (g *glb) addLayers(instances []scene.Instance) (top []int) {
	walkmeshes := gltfNode{Name: "Walkmesh", Translation: yUp(geom.Vec3{0, 0, walkmeshLift})}
	addLayer := func(layer gltfNode) {
		if len(layer.Children) > 0 {
			top = append(top, add(&g.Nodes, layer))
		}
	}
	for _, layer := range layers {
		parent := gltfNode{Name: layer.name}
		for _, in := range instances {
			if in.Kind != layer.kind {
				continue
			}
			node := placedNode(g.uniqueName(in.Name), in.Placement)
			node.Mesh = g.meshes[in.Shape]
			add(&parent.Children, add(&g.Nodes, node))
			if in.Walkmesh != nil && len(in.Walkmesh.Faces) > 0 {
				add(&walkmeshes.Children, g.addWalkmesh(node.Name+" walkmesh", in.Walkmesh))
			}
		}
		addLayer(parent)
	}
	addLayer(walkmeshes)
	return top
}

// uniqueName numbers repeats as Blender would, since some engines find nodes by name.
func (g *glb) uniqueName(name string) string {
	if g.names[name]++; g.names[name] > 1 {
		return g.uniqueName(fmt.Sprintf("%s.%03d", name, g.names[name]-1))
	}
	return name
}

func placedNode(name string, p geom.Placement) gltfNode {
	p = p.Canonical()
	node := gltfNode{Name: name, Translation: yUp(p.Position)}
	if half := geom.Toward(p.Rotation / 2); p.Rotation != 0 {
		node.Rotation = [4]float32{0, float32(half[1]), 0, float32(half[0])}
	}
	if p.FlipX {
		node.Scale = [3]float32{-1, 1, 1}
	}
	return node
}
