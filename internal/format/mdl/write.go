package mdl

import (
	"cmp"
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
)

// noName stands in a field that names no resource.
const noName = "NULL"

// A writer lays out a new model. It reserves room for a record, and then fills
// it in by place, as most offsets are known only later.
type writer struct {
	spec       *Spec
	signatures *signatures
	body, mdx  block
	nodes      int
	meshes     int
}

// reserve appends zeros, and returns their place. It may move the body, so call
// it in a statement of its own.
func (w *writer) reserve(size int) int {
	w.body = append(w.body, make([]byte, size)...)
	return len(w.body) - size
}

// array reserves count records, and points the array at a place to them.
func (w *writer) array(at, count, size int) int {
	first := w.reserve(count * size)
	w.body.setInt(at, first)
	w.body.setInt(at+4, count)
	w.body.setInt(at+8, count)
	return first
}

func (w *writer) files() (mdl, mdx []byte) {
	file := make(binio.Writer, 0, prefixSize+len(w.body))
	file.Int(0)
	file.Int(len(w.body))
	file.Int(len(w.mdx))
	file.Bytes(w.body)
	return file, w.mdx
}

// header writes what a model's header and an animation's share.
func (w *writer) header(size int, s signature, name string, kind byte) int {
	at := w.reserve(size)
	w.body.setSignature(at, s)
	w.body.setName(at+headerName, nameSize, name)
	w.body.setInt(at+headerNodeCount, w.nodes)
	w.body[at+headerKind] = kind
	return at
}

func (w *writer) model(root *part) {
	const kind, fogged, box, radius, animationScale = 2, 83, 104, 128, 132
	names := root.names(nil)
	w.nodes = len(names)
	w.header(modelSize, w.signatures.model, w.spec.Name, kind)
	w.body[modelClass], w.body[fogged] = byte(w.spec.Class), 1
	// Every real model has these bounds, whatever its size.
	w.body.setBox(box, geom.Box{Min: geom.Vec3{-5, -5, -1}, Max: geom.Vec3{5, 5, 10}})
	w.body.setFloat(radius, 7)
	w.body.setFloat(animationScale, 1)
	w.body.setName(modelSupermodel, nameSize, noName)

	nameTable := w.array(modelNames, len(names), 4)
	for i, name := range names {
		w.body.setInt(nameTable+4*i, len(w.body))
		w.body = append(append(w.body, name...), 0)
	}
	animations := w.array(modelAnimations, len(w.spec.Animations), 4)
	for i := range w.spec.Animations {
		w.body.setInt(animations+4*i, len(w.body))
		w.animation(&w.spec.Animations[i], root)
	}
	w.body.setInt(headerRoot, len(w.body))
	w.body.setInt(modelHead, len(w.body))
	w.node(root, 0, 0)
	w.body.setInt(modelMDXSize, len(w.mdx))
}

// names numbers the nodes from p down, and appends their names.
func (p *part) names(names []string) []string {
	p.number = len(names)
	names = append(names, cmp.Or(p.name, fmt.Sprintf("part%d", p.number)))
	for _, child := range p.children {
		names = child.names(names)
	}
	return names
}

func (w *writer) animation(a *AnimationSpec, root *part) {
	const kind, blendTime = 5, 84
	at := w.header(animationSize, w.signatures.animation, a.Name, kind)
	w.body.setFloat(at+animationLength, a.Length)
	w.body.setFloat(at+blendTime, 0.25)
	w.body.setName(at+animationStart, nameSize, w.spec.Name)
	w.body.setInt(at+headerRoot, len(w.body))
	w.node(a.parts(root), at, 0)
}

func (w *writer) node(p *part, owner, parent int) {
	at := w.reserve(nodeSize)
	w.body.setU16(at, int(p.kind))
	w.body.setU16(at+nodeNumber, p.number)
	w.body.setU16(at+nodeName, p.number)
	w.body.setInt(at+nodeOwner, owner)
	w.body.setInt(at+nodeParent, parent)
	w.body.setVector(at+nodePosition, p.position)
	w.body.setWFirst(at+nodeOrientation, p.orientation)
	if p.write != nil {
		p.write(w)
	}
	children := w.array(at+nodeChildren, len(p.children), 4)
	for i, child := range p.children {
		w.body.setInt(children+4*i, len(w.body))
		w.node(child, owner, at)
	}
	w.controllers(at, p.properties)
}

func (w *writer) controllers(node int, properties []property) {
	records := w.array(node+nodeControllers, len(properties), controllerSize)
	var data []float64
	for i, p := range properties {
		// In real files this unknown field is -1 at rest, and what + 8 in a track.
		times, unknown := p.times, p.what+8
		if times == nil {
			times, unknown = []float64{0}, 0xFFFF
		}
		at := records + i*controllerSize
		w.body.setInt(at, p.what)
		w.body.setU16(at+4, unknown)
		w.body.setU16(at+controllerRows, len(times))
		w.body.setU16(at+controllerFirstTime, len(data))
		w.body.setU16(at+controllerFirstValue, len(data)+len(times))
		w.body[at+controllerColumns] = byte(len(p.values) / len(times))
		data = append(append(data, times...), p.values...)
	}
	floats := w.array(node+nodeData, len(data), 4)
	for i, v := range data {
		w.body.setFloat(floats+4*i, v)
	}
}
