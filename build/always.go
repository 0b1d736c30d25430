package build

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// alwaysFiles returns the files of the kits' always/ folders, which keep their
// names. Pictures go to the gallery instead, which follows their texts.
func alwaysFiles(kits []*kit.Kit, pictures *gallery) (files []res.Entry, findings diag.List) {
	for _, k := range kits {
		for _, file := range k.Files(kit.Always) {
			origin := k.ID + "/always/" + file.Name
			id, ok := res.ParseID(file.Name)
			switch {
			case !ok || id.Name == "" || len(id.Name) > res.MaxNameLength:
				findings.Add(skippedFile.New(origin, "the game reads no file of this name or type, so it is left out"))
			case id.Type == res.TPC || id.Type == res.TGA:
				pictures.pin(k, id.Name)
			case id.Type != res.TXI || !hasImage(k, id.Name):
				files = append(files, res.Entry{ID: id, Data: file.Data, Origin: origin})
			}
		}
	}
	return files, findings
}

func hasImage(k *kit.Kit, name string) bool {
	_, isTGA := k.File(kit.Always, name+".tga")
	_, isTPC := k.File(kit.Always, name+".tpc")
	return isTGA || isTPC
}

// pin puts a picture in the module under its own name. If two kits want one
// name, the second one's picture is renamed like any other that its models need.
func (g *gallery) pin(k *kit.Kit, name string) {
	if g.pinned[name] {
		return
	}
	if p := g.find(k, name); p != nil {
		p.pinned, g.pinned[name] = true, true
	}
}
