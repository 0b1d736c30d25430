package lighting

import (
	"context"

	"github.com/kotorkit/kotorkit/internal/memo"
)

// tiledOnce is [job.tiled], unless the last level had the same piece at the same room.
func (j *job) tiledOnce(ctx context.Context) (l lightmaps, err error) {
	slot, inputs := memo.SlotOf[lightmaps](ctx, j.lightmapName), []any{j.ambient}
	for _, p := range j.parts {
		inputs = append(inputs, p.Model, p.placement, p.fresh)
	}
	if l, ok := slot.Get(inputs); ok {
		return l, nil
	}
	if l, err = j.tiled(); err == nil {
		slot.Put(inputs, l)
	}
	return l, err
}
