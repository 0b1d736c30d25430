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
		if open.rays == 0 || open.shadowRays == 0 {
			open, buried[i] = all, true
		}
		glow := mean(open.glow, b.noise[i].glow, open.rays, all.rays)
		direct[i] = mean(open.direct, b.noise[i].direct, open.shadowRays, all.shadowRays)
		direct[i] = estimate{direct[i].color.add(glow.color), direct[i].variance + glow.variance}.limited()
		gathered[i] = mean(open.gathered, b.noise[i].gathered, open.rays, all.rays).limited()
	}
	// Each doubling of the samples spares a round. Direct light has edges, and bounced light next to none.
	const directTolerance, gatheredTolerance = 1.5, 20
	rounds := max(0, 10-bits.Len(uint(samples)))
	direct, err := l.denoise(ctx, direct, buried, min(rounds, rounds/2+2), directTolerance)
	if err != nil {
		return nil, err
	}
	if gathered, err = l.denoise(ctx, gathered, buried, rounds, gatheredTolerance); err != nil {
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
	s.direct, s.glow, s.gathered = s.direct.add(other.direct), s.glow.add(other.glow), s.gathered.add(other.gathered)
	s.shadowRays, s.rays = s.shadowRays+other.shadowRays, s.rays+other.rays
}

// mean returns the estimate from the sum of some of the rays that were cast,
// given the variance of the sum of them all.
func mean(sum vec, variance float32, rays, cast int32) estimate {
	if cast == 1 { // which tells nothing of its own variance
		variance = sum.brightness() * sum.brightness()
	}
	return estimate{sum.scale(1 / float32(rays)), variance / (float32(rays) * float32(cast))}
}

// limited keeps a texel beside a lamp, far brighter than a lightmap can show,
// from flooding its neighbours.
func (e estimate) limited() estimate {
	const limit = 2
	if brightness := e.color.brightness(); brightness > limit {
		scale := limit / brightness
		return estimate{e.color.scale(scale), e.variance * scale * scale}
	}
	return e
}

// denoise lets each texel trade light with its neighbours, as far as tolerance
// times their variance can explain their difference. The weights are symmetric,
// so no light is lost. None passes between a buried texel and an open one.
func (l *Layout) denoise(ctx context.Context, raw []estimate, buried []bool, rounds int, tolerance float32) ([]estimate, error) {
	const weight = 1.0 / 9
	from, to := l.poolVariance(raw, buried), raw
	for range rounds {
		err := inBlocks(ctx, len(from), func(first, end int) {
			for i := first; i < end; i++ {
				own, kept := from[i], float32(1)
				var sum estimate
				for _, j := range &l.texels[i].neighbours {
					if j < 0 || buried[j] != buried[i] {
						continue
					}
					other := from[j]
					step, noise := other.color.sub(own.color).brightness(), tolerance*(own.variance+other.variance)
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

// poolVariance shares it between neighbours, since a few rays judge their own
// badly. Most goes to the bright ones, or a lit edge would blur into its shadow.
func (l *Layout) poolVariance(raw []estimate, buried []bool) []estimate {
	const evenShare = 0.3
	pooled := make([]estimate, len(raw))
	square := func(e *estimate) float32 { return e.color.brightness() * e.color.brightness() }
	for i := range raw {
		variance, squares, count := raw[i].variance, square(&raw[i])+1e-12, float32(1)
		for _, j := range &l.texels[i].neighbours {
			if j >= 0 && buried[j] == buried[i] {
				variance, squares, count = variance+raw[j].variance, squares+square(&raw[j]), count+1
			}
		}
		pooled[i] = estimate{raw[i].color, variance * (evenShare/count + (1-evenShare)*square(&raw[i])/squares)}
	}
	return pooled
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
