package mdl

import "github.com/kotorkit/kotorkit/res"

// convert returns the model for the other game. The two differ only in their
// signatures, and in eight bytes of each mesh header.
func (m *Model) convert(game res.Game) (*Model, error) {
	var list splices
	for mesh := range m.Meshes() {
		list.add(mesh.at+meshK2Fields, k2Extra(m.Game), k2Fields[:k2Extra(game)])
	}
	if err := list.settle(); err != nil {
		return nil, err
	}
	mdl := list.apply(nil, m)
	out, signatures := whole(mdl), &signaturesOf[game]
	out.setSignature(0, signatures.model)
	for _, a := range m.Animations {
		out.setSignature(list.moved(a.at), signatures.animation)
	}
	for mesh := range m.Meshes() {
		out.setSignature(list.moved(mesh.at), signatures.ofMesh(mesh.Node.Kind))
	}
	return decode(mdl, m.mdx)
}
