package lighting

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// lightmaps are an image for each atlas of some surfaces.
type lightmaps struct {
	surfaces *surfaces
	images   []*bitmap.Image // nil if they are yet to be baked
	quality  Quality
}

// image returns the lightmap of this name, or nil.
func (l *lightmaps) image(name string) *bitmap.Image {
	if i := slices.IndexFunc(l.surfaces.atlases, func(a atlas) bool { return a.name == name }); i >= 0 {
		return l.images[i]
	}
	return nil
}

// A litRow is a job on its way to a model.
type litRow struct {
	*job
	lightmaps
	key    key
	stored storedRow // the best in the store, as far as it is known to be sound
	// finished has the lightmaps as they are stitched, and their model.
	finished    entry
	finishedKey key
	err         error
}

// find gets the best lightmaps that can be had without a ray.
func (r *litRow) find(ctx context.Context, stored listing, cache *Cache) (err error) {
	if r.traced || cache != nil {
		if r.key, err = r.job.key(); err != nil {
			return err
		}
	}
	r.lightmaps, r.stored = cache.get(r.key).lightmaps, stored.best(r.key)
	if r.surfaces == nil && r.mode == replace && !r.fine {
		if r.lightmaps, err = r.tiledOnce(ctx); err != nil {
			return err
		}
	} else if r.surfaces == nil {
		if r.surfaces, err = r.findSurfaces(); err != nil {
			return err
		}
	}
	switch {
	case len(r.surfaces.atlases) == 0:
		r.images, r.quality = []*bitmap.Image{}, Best
	case r.images == nil && !r.traced:
		r.images, r.quality = r.base(r.surfaces, r.layout(r.surfaces)), Best
	case r.stored.quality > r.quality:
		if images := r.stored.decode(); len(images) == len(r.surfaces.atlases) {
			r.images, r.quality = images, r.stored.quality
		} else {
			r.stored = storedRow{}
		}
	}
	cache.put(r.key, entry{lightmaps: r.lightmaps})
	return nil
}

// needsBake reports whether the store should have lightmaps for the row.
func (r *litRow) needsBake() bool { return r.err == nil && r.traced && len(r.surfaces.atlases) > 0 }

func (r *litRow) bake(ctx context.Context, quality Quality) (err error) {
	r.images, err = r.job.bake(ctx, r.surfaces, quality)
	r.quality = quality
	return err
}

// finish makes the row's model, once the rooms beside it have their lightmaps.
func (r *litRow) finish(rows map[*level.Room]*litRow, cache *Cache) (err error) {
	if r.images == nil {
		return nil
	}
	k := r.key + key(fmt.Sprint(r.quality, r.freedom, r.seams))
	for _, p := range r.parts[1:] {
		if other := rows[p.Room]; p.beside && other != nil && r.freedom > fixed {
			k += other.key + key(fmt.Sprint(other.quality, other.freedom))
		}
	}
	if r.finished, r.finishedKey = cache.get(k), k; r.finished.model != nil {
		return nil
	}
	model, images := r.surfaces.model, r.images
	if r.freedom > fixed {
		images = r.stitch(rows)
	}
	if len(r.nodes) > 0 {
		if model, err = model.WithLights(r.nodes); err != nil {
			return err
		}
	}
	var files []res.Entry
	for i, a := range r.surfaces.atlases {
		if images[i] == a.own {
			continue // the kit's serves
		}
		// Viewers take textures of one name and origin for the same.
		image := tga.Encode(images[i])
		origin := fmt.Sprintf("bake %.8x", sha256.Sum256(image))
		files = append(files,
			res.Entry{ID: res.NewID(a.name, res.TGA), Origin: origin, Data: res.Memory(image)},
			res.Entry{ID: res.NewID(a.name, res.TXI), Origin: origin, Data: res.Memory(txi.Lightmap)})
	}
	from := r.row.Model
	r.finished.lightmaps = lightmaps{r.surfaces, images, r.quality}
	r.finished.model = &level.Model{
		// The path names the lightmaps in a module, so it tells the copies of a room apart.
		Name: from.Name, Path: fmt.Sprint(from.Path, "#", r.owner.ID), Source: from.Source,
		Load: func() (*mdl.Model, error) { return model, nil }, Lightmaps: res.NewSet(files),
	}
	cache.put(k, r.finished)
	return nil
}
