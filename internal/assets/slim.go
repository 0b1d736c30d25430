package assets

import (
	"bytes"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// retail is what every copy of the game has, and a slim module leaves out.
// A nil retail has nothing.
type retail struct{ game *game.Installation }

// overridden reports whether this copy of the game has changed a resource. The
// module then keeps its own, so that it looks here as it does in the kit.
func (s *retail) overridden(name string, types ...res.Type) bool {
	_, found := s.game.Override().Find(name, types...)
	return found
}

// hasFile reports whether the game has the same bytes under the same name.
func (s *retail) hasFile(file res.Entry) bool {
	if s == nil {
		return false
	}
	theirs, ok := s.game.Shipped().Find(file.Name, file.Type)
	return ok && res.SameBytes(file, theirs) && !s.overridden(file.Name, file.Type)
}

// hasTexture reports whether the game has the same text and the same image
// under the same name: the very file, or the TPC that a kit's TGA was made of.
func (s *retail) hasTexture(ours *texture.Texture) bool {
	if s == nil {
		return false
	}
	theirs, ok := texture.Find(s.game.Shipped(), ours.Image.Name)
	if !ok || s.overridden(ours.Image.Name, texture.Types...) || s.overridden(ours.Image.Name, res.TXI) || !sameText(ours, theirs) {
		return false
	}
	if ours.Image.Type == theirs.Image.Type {
		return res.SameBytes(ours.Image, theirs.Image)
	}
	extracted, err := theirs.KitFiles()
	return err == nil && res.SameBytes(ours.Image, extracted[0])
}

func sameText(a, b *texture.Texture) bool {
	infoA, errA := a.Info()
	infoB, errB := b.Info()
	return errA == nil && errB == nil && plainText(infoA.TXI) == plainText(infoB.TXI)
}

// plainText returns a TXI without the differences that the engine ignores.
func plainText(text []byte) string { return string(bytes.TrimSpace(txi.CRLF(text))) }
