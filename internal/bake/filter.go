package bake

import (
	"context"
	"math/bits"
)

// An estimate is a texel's light, with the variance of its brightness.
type estimate struct {
	color    vec
	variance float32
}

// resolve turns the sums of the texels' rays into colours.
func (l *Layout) resolve(ctx context.Context, b *batch, samples int) ([]vec, error) {
	direct, gathered := make([]estimate, len(l.receivers)), make([]estimate, len(l.receivers))
	buried := make([]bool, len(l.receivers))
	for i, r := range l.receivers {
		// Points under a wall or inside a crate would darken what shows of the texel.
		var open, all sum
		for _, s := range b.sums[r.first:][:r.count] {
			if all.add(s); s.buried <= 0 {
				open.add(s)
			}
		}
		if open.rays == 0 {
			open, buried[i] = all, true
		}
		scale := 1 / float32(open.rays)
		direct[i] = estimate{open.direct.scale(scale), b.noise[i].direct * scale / float32(samples)}
		gathered[i] = estimate{open.gathered.scale(scale), b.noise[i].gathered * scale / float32(samples)}
	}
	// Each doubling of the samples spares a round. Direct light has edges, and gets half as many.
	rounds := max(0, 10-bits.Len(uint(samples)))
	direct, err := l.denoise(ctx, direct, buried, rounds/2)
	if err != nil {
		return nil, err
	}
	if gathered, err = l.denoise(ctx, gathered, buried, rounds); err != nil {
		return nil, err
	}
	colors := make([]vec, len(l.receivers))
	for i := range colors {
		colors[i] = direct[i].color.add(gathered[i].color)
	}
	l.fillBuried(colors, buried)
	return colors, nil
}

func (s *sum) add(other sum) {
	s.direct, s.gathered, s.rays = s.direct.add(other.direct), s.gathered.add(other.gathered), s.rays+other.rays
}

// denoise lets each texel trade light with its neighbours, as far as noise can
// explain their difference. The weights are symmetric, so no light is lost, and
// they fall to nothing as the samples grow. Light never crosses a buried texel.
func (l *Layout) denoise(ctx context.Context, from []estimate, buried []bool, rounds int) ([]estimate, error) {
	const (
		weight    = 1.0 / 9
		tolerance = 3 // in variances
	)
	// A few rays judge their own variance badly, so neighbours pool theirs.
	to := make([]estimate, len(from))
	for i := range from {
		sum, count := from[i].variance, float32(1)
		for _, j := range &l.texels[i].neighbours {
			if j >= 0 && !buried[j] {
				sum, count = sum+from[j].variance, count+1
			}
		}
		to[i] = estimate{from[i].color, sum / count}
	}
	from, to = to, from
	for range rounds {
		err := inBlocks(ctx, len(from), func(first, end int) {
			for i := first; i < end; i++ {
				if to[i] = from[i]; buried[i] {
					continue
				}
				own, kept := from[i], float32(1)
				var sum estimate
				for _, j := range &l.texels[i].neighbours {
					if j < 0 || buried[j] {
						continue
					}
					other := from[j]
					step, noise := other.color.brightness()-own.color.brightness(), tolerance*(own.variance+other.variance)
					w := weight * noise / (noise + step*step + 1e-20)
					sum.color, sum.variance, kept = sum.color.add(other.color.scale(w)), sum.variance+w*w*other.variance, kept-w
				}
				// After the first round neighbours share their noise, so less of it cancels.
				variance := 0.6*(sum.variance+kept*kept*own.variance) + 0.4*own.variance
				to[i] = estimate{sum.color.add(own.color.scale(kept)), variance}
			}
		})
		if err != nil {
			return nil, err
		}
		from, to = to, from
	}
	return from, nil
}

// fillBuried gives buried texels the light of those beside them, since
// filtering in the game reads a texel beyond what shows.
func (l *Layout) fillBuried(colors []vec, buried []bool) {
	const rings = 2
	for range rings {
		var filled []int
		for i := range colors {
			if buried[i] && l.fill(colors, buried, i) {
				filled = append(filled, i)
			}
		}
		for _, i := range filled {
			buried[i] = false
		}
	}
}

// fill takes the darker side where a texel lies between two, as under a wall.
func (l *Layout) fill(colors []vec, buried []bool, i int) bool {
	darkest := float32(huge)
	for _, j := range &l.texels[i].neighbours {
		if j >= 0 && !buried[j] {
			darkest = min(darkest, colors[j].brightness())
		}
	}
	var sum vec
	var count float32
	for _, j := range &l.texels[i].neighbours {
		if j >= 0 && !buried[j] && colors[j].brightness() <= 3*darkest {
			sum, count = sum.add(colors[j]), count+1
		}
	}
	if count > 0 {
		colors[i] = sum.scale(1 / count)
	}
	return count > 0
}
