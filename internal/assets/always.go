package assets

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// addAlways takes the files of the kits' always/ folders, which keep their names.
// Textures are gathered like any other, since their TXI may name more.
func (s *Set) addAlways(kits []*kit.Kit) {
	for _, k := range kits {
		for _, file := range k.Files(kit.Always) {
			origin := k.ID + "/always/" + file.Name
			id, ok := res.ParseID(file.Name)
			ok = ok || id.Type == res.PNG
			switch {
			case !ok || id.Name == "" || len(id.Name) > res.MaxNameLength:
				s.findings.Add(skippedFile.New(origin, "the game reads no file of this name or type, so it is left out"))
			case texture.IsImage(id.Type):
				s.textures.pin(k, id.Name)
			case id.Type != res.TXI || !hasImage(k, id.Name):
				s.loose = append(s.loose, res.Entry{ID: id, Data: file.Data, Origin: origin})
			}
		}
	}
}

func hasImage(k *kit.Kit, name string) bool {
	return slices.ContainsFunc(texture.Types, func(t res.Type) bool {
		_, ok := k.File(kit.Always, name+"."+t.String())
		return ok
	})
}

// pin puts a texture in the module under its own name. If two kits want one
// name, the second one's texture is renamed like any other that its models need.
func (s *textureSet) pin(k *kit.Kit, name string) {
	if s.pinned[name] {
		return
	}
	if t := s.find(k, name); t != nil {
		t.pinned, s.pinned[name] = true, true
	}
}

// Loose returns the files that keep their names: those of the kits' always/
// folders, and more. It leaves out those whose names are taken by other content,
// or reserved by a nil in taken, and those that a slim module leaves to the game.
func (s *Set) Loose(more []res.Entry, taken map[res.ID]res.Data) (files []res.Entry, findings diag.List) {
	for _, file := range slices.Concat(s.loose, more) {
		other, clash := taken[file.ID]
		switch {
		case clash && (other == nil || !res.SameBytes(file, other)):
			findings.Add(skippedFile.New(file.Origin, "the module has another %s, so this one is left out", file.ID))
		case !clash && !s.textures.retail.hasFile(file):
			taken[file.ID], files = file.Data, append(files, file)
		}
	}
	return files, findings
}
