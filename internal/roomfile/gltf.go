package roomfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gltf"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/res"
)

// The names by which a glTF file says what its objects are. Blender keeps
// names, and numbers repeats as in "doorway.001".
var (
	walkmeshName = regexp.MustCompile(`(?i)(^|[ _])walkmesh([ _.]|\d|$)`)
	doorwayName  = regexp.MustCompile(`(?i)^doorway([ _]?\d+)?(\.\d+)?$`)
	// otherLayers are those of an exported map that are no part of a room.
	otherLayers = regexp.MustCompile(`^(Doors|Placeables|Sky)$`)
	surfaceName = regexp.MustCompile(`(?i)^(not )?walkable( \d{1,3}\b)?`)
)

// usualLightRadius is for a light whose range the file leaves open, in metres.
const usualLightRadius = 10

func (r *Room) loadGLTF(data []byte, dir string, others res.Source) (markers []marker, err error) {
	nodes, err := gltf.Read(data, func(path string) ([]byte, error) { return readWithin(dir, path) })
	if err != nil {
		return nil, err
	}
	spec := mdl.Spec{Name: shortened(r.ID, res.MaxNameLength), Game: res.K1}
	images := newImages(others)
	var floor mesh.Walkmesh
	for _, node := range nodes {
		top, inWalkmesh := node, walkmeshName.MatchString(node.Name)
		for top.Parent != nil {
			top = top.Parent
			inWalkmesh = inWalkmesh || walkmeshName.MatchString(top.Name)
		}
		switch {
		case top != node && otherLayers.MatchString(top.Name):
		case node.Name == "Doorways" && markers == nil:
			markers = []marker{}
		case doorwayName.MatchString(node.Name):
			markers = append(markers, markerOf(node))
		case inWalkmesh:
			addSurfaces(&floor, node, top)
		case node.Light != nil || node.Parts == nil && lightIn(node):
			light := mdl.LightSpec{Position: node.Origin, Light: *node.Light}
			if light.Radius <= 0 {
				light.Radius = usualLightRadius
			}
			spec.Lights = append(spec.Lights, light)
		default:
			for _, part := range node.Parts {
				drawn, err := images.mesh(part)
				if err != nil {
					return nil, err
				}
				drawn.Name = shortened(res.Slug(node.Name), 24)
				spec.Meshes = append(spec.Meshes, mesh.Fit(drawn)...)
			}
		}
	}
	if len(spec.Meshes) == 0 {
		return nil, errors.New("it has no mesh to draw")
	}
	r.Source, r.Walkmesh = res.Chain{images.files, others}, floor.Mesh()
	mesh.Stitch(r.Walkmesh)
	// Blender orders objects by their names as text, and a map knows a doorway by its number.
	slices.SortStableFunc(markers, func(a, b marker) int { return a.number - b.number })
	r.Model, err = mdl.New(spec)
	return markers, err
}

// lightIn gives a node the light that its name describes, if it does.
func lightIn(node *gltf.Node) bool {
	l := new(mdl.Light)
	_, err := fmt.Sscanf(node.Name, "light %f %f %f radius %f m", &l.Color[0], &l.Color[1], &l.Color[2], &l.Radius)
	if err == nil && l.Radius > 0 && geom.InReach(l.Color) && geom.InReach(geom.Vec3{l.Radius}) {
		node.Light = l
	}
	return node.Light != nil
}

func shortened(name string, length int) string { return name[:min(len(name), length)] }

// readWithin reads a file that a glTF names. A stranger's must not bring in any other of a person's files.
func readWithin(dir, path string) ([]byte, error) {
	if !filepath.IsLocal(path) {
		return nil, errors.New("it is not in the folder of the .gltf: export as .glb, which holds everything")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if _, err := root.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	return res.ReadUpTo(res.File(filepath.Join(dir, path)), gltf.MaxSize)
}

// addSurfaces adds a node of the walkmesh. A material named "walkable 10" or
// "not walkable 7" gives the row of surfacemat.2da, and otherwise the slope decides.
func addSurfaces(floor *mesh.Walkmesh, node, top *gltf.Node) {
	// An export lifts its layer of walkmeshes clear of the floor.
	var lift geom.Vec3
	if top != node && top.Origin.Len() < 0.02 {
		lift = top.Origin
	}
	for _, part := range node.Parts {
		named := surfaceName.FindStringSubmatch(part.Material.Name)
		for i := range part.Faces {
			t := part.Triangle(i)
			walkable, material := t.Normal()[2] > minFloorNormalZ, bwm.Undefined
			if named != nil {
				row, _ := strconv.Atoi(strings.TrimSpace(named[2]))
				walkable, material = named[1] == "", bwm.Material(row)
			}
			if walkable && !material.Walkable() {
				material = bwm.Stone
			} else if !walkable && (material.Walkable() || named == nil || named[2] == "") {
				material = bwm.NonWalk
			}
			floor.Add(material, t[0].Sub(lift), t[1].Sub(lift), t[2].Sub(lift))
		}
	}
}

// markerOf returns the marker that an empty or an upright sheet stands for.
func markerOf(node *gltf.Node) marker {
	m := marker{position: node.Origin}
	m.number, _ = strconv.Atoi(strings.Trim(doorwayName.FindStringSubmatch(node.Name)[1], " _"))
	const mostFaces = 2000
	for _, part := range node.Parts {
		if len(part.Faces) > mostFaces || len(part.Vertices) > 3*mostFaces {
			continue
		}
		isFoot := func(p geom.Vec3) bool {
			return !slices.ContainsFunc(part.Vertices, func(v mdl.Vertex) bool {
				return v.Position[2] < p[2]-0.01 && geom.Flat(v.Position.Sub(p)).Len() < 0.001
			})
		}
		for i := range 3 * len(part.Faces) {
			if edge := part.Triangle(i / 3).Edge(i % 3); isFoot(edge.A) && isFoot(edge.B) {
				m.foot = append(m.foot, edge)
			}
		}
	}
	return m
}
