package extract

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A pictureUse is what the module wants one picture for.
type pictureUse struct {
	texture, lightmap bool // which slots name it; neither for one that is only in the archives
	drawn             bool
	neededBy          []string
}

// want asks for a picture. by is a model's node, or the texture whose TXI names it.
func (x *extraction) want(name string, lightmap, drawn bool, by string) {
	use := x.pictures[name]
	use.texture, use.lightmap = use.texture || !lightmap, use.lightmap || lightmap
	if drawn && !use.drawn {
		use.drawn, use.neededBy = true, nil
	}
	if drawn == use.drawn {
		use.neededBy = append(use.neededBy, by)
	}
	x.pictures[name] = use
}

// A foundPicture is the outcome of looking a picture up.
type foundPicture struct {
	files []res.Entry // none if it is absent
	info  texture.Info
	err   error
}

// addPictures adds the pictures that were asked for and those that lie loose in
// the archives, then those that their TXI names, and so on. Only headers are read.
func (x *extraction) addPictures(ctx context.Context) error {
	for _, entry := range x.own.Entries() {
		if _, wanted := x.pictures[entry.Name]; !wanted && texture.IsImage(entry.Type) {
			x.pictures[entry.Name] = pictureUse{neededBy: []string{entry.Origin}}
		}
	}
	found := map[string]foundPicture{}
	for len(found) < len(x.pictures) {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(x.pictures)), func(name string) bool {
			_, done := found[name]
			return done
		})
		batch, err := parallel.Map(ctx, names, func(name string) (foundPicture, error) { return x.findPicture(name), nil })
		if err != nil {
			return err
		}
		for i, name := range names {
			found[name] = batch[i]
			for _, other := range batch[i].info.References {
				x.want(other, false, true, name+".txi")
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		x.putPicture(name, x.pictures[name], found[name])
	}
	return nil
}

func (x *extraction) findPicture(name string) (p foundPicture) {
	if p.err = checkName(name); p.err != nil {
		return p
	}
	if t, ok := texture.Find(x.module, name); ok {
		p.info, _ = t.Info() // KitFiles gives the same error
		p.files, p.err = t.KitFiles()
	} else if entry, ok := texture.Procedural(x.module, name); ok {
		p.files = []res.Entry{entry}
		p.info.TXI, p.err = entry.Bytes()
		p.info.References = txi.References(p.info.TXI)
	}
	return p
}

func (x *extraction) putPicture(name string, use pictureUse, p foundPicture) {
	switch {
	case p.err != nil:
		x.report.unreadable(name, p.err, use.neededBy...)
		return
	case len(p.files) == 0:
		kind, noun := absentPicture, "texture"
		if !use.drawn {
			kind = absentUnseenPicture
		}
		if use.lightmap {
			noun = "lightmap"
		}
		x.report.need(kind, name, "neither the module nor the game has this "+noun, use.neededBy...)
		return
	}
	if !use.texture && !use.lightmap {
		use.lightmap = txi.Number(p.info.TXI, "islightmap") != 0 || strings.HasSuffix(strings.TrimRight(name, "0123456789"), "_lm")
	}
	for _, file := range p.files {
		for _, folder := range use.folders(p.files[0].Type) {
			x.put(folder, name, file.Type, file.Data)
		}
	}
}

// folders returns where in a kit a picture with this use belongs.
func (use pictureUse) folders(image res.Type) []kit.Folder {
	switch {
	case image == res.TPC: // builders read only TGA from textures and lightmaps
		return []kit.Folder{kit.Always}
	case use.texture && use.lightmap:
		return []kit.Folder{kit.Textures, kit.Lightmaps}
	case use.lightmap:
		return []kit.Folder{kit.Lightmaps}
	}
	return []kit.Folder{kit.Textures}
}
