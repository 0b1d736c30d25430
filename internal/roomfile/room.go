// Package roomfile makes kit components of rooms that people have modelled:
// binary MDL, text MDL and glTF.
package roomfile

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gltf"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A Room is a component that is in no kit yet.
type Room struct {
	ID, Name string
	Model    *mdl.Model
	Walkmesh *bwm.Mesh // in the model's frame, with its doorways marked
	Hooks    []kit.Hook
	// Source has the textures and the models that Model names.
	Source res.Source
}

// widest is how much of a floor, in metres, a component's plan can show.
const widest = 400

// Read returns the room in a file. others has the textures of the kits and the game.
func Read(ctx context.Context, path string, others res.Source) (*Room, diag.List, error) {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	r := &Room{ID: cmp.Or(res.Slug(name), "room"), Name: name}
	markers, err := r.load(path, others)
	if err != nil {
		return nil, nil, unreadableRoom.Wrap(path, err)
	}
	var findings diag.List
	solid, made := solidFaces(r), r.Walkmesh == nil || r.Walkmesh.Walkable == 0
	if made {
		if r.Walkmesh, err = findFloor(ctx, solid); err != nil {
			return nil, nil, cmp.Or(ctx.Err(), error(noFloor.Wrap(path, err)))
		}
		findings.Add(madeWalkmesh.New(path, "it has no walkmesh, so one was made from its floor"))
	}
	if size := r.Walkmesh.Box().Size(); max(size[0], size[1]) > widest {
		return nil, nil, unreadableRoom.New(path, "its floor is %.0f m across, and the limit is %d", max(size[0], size[1]), widest).
			WithRemedy("Export it in metres, or part it into several rooms. A sky or a backdrop is no room.")
	}
	if r.findDoorways(markers, solid); len(r.Hooks) == 0 {
		findings.Add(noDoorways.New(path, "it marks no doorway, and none was found"))
	}
	if len(r.Hooks) > kit.MaxHooks {
		return nil, nil, unreadableRoom.New(path, "it has %d doorways, and the limit is %d", len(r.Hooks), kit.MaxHooks)
	}
	if made {
		mesh.Enclose(r.Walkmesh, solid.wallHeight)
	}
	if err := r.finish(); err != nil {
		return nil, nil, unreadableRoom.Wrap(path, err)
	}
	return r, findings, nil
}

// load sets the model and its source, and the walkmesh if the file has one.
func (r *Room) load(path string, others res.Source) ([]marker, error) {
	data, err := res.ReadUpTo(res.File(path), gltf.MaxSize)
	if err != nil {
		return nil, err
	}
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".glb" || ext == ".gltf" {
		return r.loadGLTF(data, filepath.Dir(path), others)
	}
	if len(data) > res.MaxModelSize {
		return nil, errTooLarge
	}
	dir := filepath.Dir(path)
	beside := folder(dir)
	r.Source = res.Chain{beside, folder(filepath.Join(dir, kit.Textures.String())), folder(filepath.Join(dir, kit.Lightmaps.String())), others}
	if mdl.IsText(data) {
		r.Model, err = mdl.Compile(data, res.K2) // which holds all that text can say; a build converts it
	} else if r.Model, err = mdl.Inspect(data); err == nil {
		r.Model, err = decodeWithMDX(data, beside, r.Name)
	}
	if err != nil {
		return nil, err
	}
	return nil, r.loadWalkmesh(beside)
}

var errTooLarge = errors.New("its model has more than 64 MB: use fewer triangles, or part it into several rooms")

func decodeWithMDX(data []byte, beside res.Source, name string) (*mdl.Model, error) {
	entry, ok := beside.Find(name, res.MDX)
	if !ok {
		return nil, errors.New("its vertices are in " + name + ".mdx, which is not beside it")
	}
	vertices, err := entry.Bytes()
	if err != nil {
		return nil, err
	}
	return mdl.Decode(data, vertices)
}

// folder returns the resources in a folder, which may be absent.
func folder(dir string) *res.Set {
	entries, _ := os.ReadDir(dir)
	set := new(res.Set)
	for _, entry := range entries {
		if id, ok := res.ParseID(entry.Name()); ok && !entry.IsDir() {
			set.Add(res.Entry{ID: id, Data: res.File(filepath.Join(dir, entry.Name())), Origin: dir})
		}
	}
	return set
}

// loadWalkmesh takes the WOK beside the model, or else its collision node.
func (r *Room) loadWalkmesh(beside res.Source) error {
	node := r.Model.Collision()
	if node != nil {
		triangles, materials := make([]geom.Triangle, node.FaceCount), make([]bwm.Material, node.FaceCount)
		for i := range triangles {
			triangles[i], materials[i] = node.Triangle(i), bwm.Material(node.Face(i).Material)
		}
		r.Walkmesh = bwm.New(triangles, materials)
	}
	entry, ok := beside.Find(r.Name, res.WOK)
	if !ok {
		return nil
	}
	data, err := entry.Bytes()
	if err != nil {
		return err
	}
	wok, err := bwm.Decode(data)
	if err != nil || wok.Walkable == 0 {
		return err
	}
	// A WOK lies in the world of its module. Its copy in the model tells by how much.
	box, drawn := wok.Box(), r.Model.Box().Grown(1)
	if node != nil && geom.Distance(node.Box().Size(), box.Size()) < 0.02 {
		r.Walkmesh = wok.Placed(geom.Placement{Position: node.Box().Min.Sub(box.Min)})
	} else if drawn.Contains(box.Center()) {
		r.Walkmesh = wok
	}
	return nil
}

// finish gives the model the walkmesh, and brings a room that lies far from the origin to it.
func (r *Room) finish() (err error) {
	const farthest = 100 // a component's plan is drawn about its origin
	var move geom.Placement
	if center := geom.Flat(r.Walkmesh.Box().Center()); center.Len() > farthest {
		move.Position = geom.RoundVec(center.Mul(-1), 0)
	}
	r.Walkmesh = r.Walkmesh.Placed(move)
	for i, hook := range r.Hooks {
		r.Hooks[i].SetPosition(geom.RoundVec(move.Point(hook.Position()), 6))
	}
	if r.Model, err = r.Model.Edit(mdl.Changes{Placement: move, Collision: r.Walkmesh}); err != nil {
		return err
	}
	if max(len(r.Model.MDL()), len(r.Model.MDX())) > res.MaxModelSize {
		return errTooLarge
	}
	return nil
}
