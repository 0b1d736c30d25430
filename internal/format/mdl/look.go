package mdl

import "slices"

// WithHidden returns the model with some of its meshes neither drawn nor casting
// a shadow. All else keeps its bytes.
func (m *Model) WithHidden(meshes []*Mesh) (*Model, error) {
	const meshShadow = 311
	mdl := slices.Clone(m.mdl)
	for _, mesh := range meshes {
		whole(mdl)[mesh.at+meshRender], whole(mdl)[mesh.at+meshShadow] = 0, 0
	}
	return decode(mdl, m.mdx)
}

// applyTint multiplies the colour of each light, at rest and in animations.
func (e *edit) applyTint(out block) {
	m, lights := e.from, map[int]bool{}
	multiply := func(h *header) {
		for c := range m.body.controllers(h) {
			if c.what != controlLightColor || c.columns != 3 || !c.fits(h) {
				continue
			}
			for i := range 3 * c.count {
				out.setFloat(e.splices.moved(c.values+4*i), m.body.float(c.values+4*i)*e.tint[i%3])
			}
		}
	}
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Light != nil {
			lights[n.nameIndex] = true
			multiply(&n.header)
		}
	}
	for _, a := range m.Animations {
		for i := range a.nodes {
			if lights[a.nodes[i].nameIndex] {
				multiply(&a.nodes[i])
			}
		}
	}
}

// Moves reports whether an animation of the model can move node i.
func (m *Model) Moves(i int) bool {
	for ; i > 0; i = m.Nodes[i].Parent {
		for _, a := range m.Animations {
			if slices.ContainsFunc(a.nodes, func(h header) bool { return h.nameIndex == m.Nodes[i].nameIndex && h.controllers.count > 0 }) {
				return true
			}
		}
	}
	return false
}
