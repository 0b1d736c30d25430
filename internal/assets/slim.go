package assets

import (
	"bytes"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A retail compares a kit's files with those of the game at hand. A nil one has none.
type retail struct {
	game *game.Installation
	// slim leaves to the game what every copy of it has.
	slim bool
}

// overridden reports whether this copy of the game has changed a resource. The
// module then keeps its own, so that it looks here as it does in the kit.
func (r *retail) overridden(name string, types ...res.Type) bool {
	_, found := r.game.Override().Find(name, types...)
	return found
}

// hasFile reports whether the game has the same bytes under the same name.
func (r *retail) hasFile(file res.Entry) bool {
	if r == nil || !r.slim {
		return false
	}
	theirs, ok := r.game.Shipped().Find(file.Name, file.Type)
	return ok && res.SameBytes(file, theirs) && !r.overridden(file.Name, file.Type)
}

// match returns a kit's texture as it is best stored, which is as the game's TPC if
// it was decoded from one. It also reports whether the game can be left to supply it.
func (r *retail) match(ours *texture.Texture) (stored *texture.Texture, inGame bool) {
	if r == nil {
		return ours, false
	}
	name := ours.Image.Name
	overridden := r.overridden(name, texture.Types...)
	if theirs, ok := texture.Find(r.game.Shipped(), name); ok && (r.slim || theirs.Image.Type == res.TPC) && ours.IsCopyOf(theirs) {
		return theirs.InPlaceOf(ours), r.slim && !overridden && !r.overridden(name, res.TXI) && sameTXI(ours, theirs)
	}
	if overridden {
		if theirs, _ := texture.Find(r.game.Override(), name); theirs.Image.Type == res.TPC && ours.IsCopyOf(theirs) {
			return theirs.InPlaceOf(ours), false
		}
	}
	return ours, false
}

func sameTXI(a, b *texture.Texture) bool {
	infoA, errA := a.Info()
	infoB, errB := b.Info()
	return errA == nil && errB == nil && normalTXI(infoA.TXI) == normalTXI(infoB.TXI)
}

// normalTXI returns a TXI without the differences that the engine ignores.
func normalTXI(text []byte) string { return string(bytes.TrimSpace(txi.CRLF(text))) }
