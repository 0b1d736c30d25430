package bake

import (
	"math/bits"
	"slices"
)

// An estimate is a texel's light, with the variance of its brightness.
type estimate struct {
	color    vec
	variance float32
}

func (s *sum) add(other *sum) {
	s.direct, s.gathered = s.direct.add(other.direct), s.gathered.add(other.gathered)
	s.samples, s.backs = s.samples+other.samples, s.backs+other.backs
}

// total returns the sums of all of a receiver's points, and of those that are not buried.
func (b *batch) total(r *receiver) (all, open sum) {
	for k := r.first; k < r.first+r.count; k++ {
		s := &b.sums[k]
		if all.add(s); !s.isBuried() {
			open.add(s)
		}
	}
	return all, open
}

// A tally is some numbers of a texel that are pooled with its neighbours'.
type tally struct{ count, brightness, squares, other float32 }

// pooled returns for each texel the sum of its own tally and those of its neighbours.
func pooled(own []tally, pairs []pair) []tally {
	sums := slices.Clone(own)
	add := func(to, from *tally) {
		*to = tally{to.count + from.count, to.brightness + from.brightness, to.squares + from.squares, to.other + from.other}
	}
	for _, p := range pairs {
		add(&sums[p[0]], &own[p[1]])
		add(&sums[p[1]], &own[p[0]])
	}
	return sums
}

// resolve turns the sums of the texels' samples into colours.
func (l *Layout) resolve(b *batch, samples int) []vec {
	direct, gathered := make([]estimate, len(l.receivers)), make([]estimate, len(l.receivers))
	buried := make([]bool, len(l.receivers))
	for i := range l.receivers {
		// Buried points would darken what shows of the texel.
		all, open := b.total(&l.receivers[i])
		if open.samples == 0 {
			open, buried[i] = all, true
		}
		direct[i] = mean(open.direct, open.samples, variance(all.direct, b.squares[i].direct, all.samples))
		gathered[i] = mean(open.gathered, open.samples, variance(all.gathered, b.squares[i].gathered, all.samples))
	}
	// No light passes between a buried texel and an open one.
	pairs, withBuried := make([]pair, 0, len(l.pairs)), []pair(nil)
	for _, p := range l.pairs {
		if buried[p[0]] == buried[p[1]] {
			pairs = append(pairs, p)
		}
		if buried[p[0]] || buried[p[1]] {
			withBuried = append(withBuried, p)
		}
	}
	l.denoise(direct, gathered, pairs, samples)
	colors := make([]vec, len(l.receivers))
	for i := range colors {
		colors[i] = direct[i].color.add(gathered[i].color)
	}
	fillBuried(colors, buried, withBuried)
	return colors
}

// variance returns that of the brightness of one of n samples.
func variance(sum vec, squares float32, n int32) float32 {
	if n == 1 { // which tells nothing of its own
		return squares
	}
	return positive(squares-square(sum.brightness())/float32(n)) / float32(n-1)
}

// mean returns the estimate from the sum of n samples. It keeps a texel beside a
// lamp, far brighter than a lightmap can show, from flooding its neighbours.
func mean(sum vec, n int32, variance float32) estimate {
	const limit = 2
	scale := 1 / larger(float32(n), sum.brightness()/limit)
	return estimate{sum.scale(scale), variance * float32(n) * scale * scale}
}

// denoise filters the less the more samples there are, and from 512 on not at all.
// Direct light has edges, and bounced light next to none.
func (l *Layout) denoise(direct, gathered []estimate, pairs []pair, samples int) {
	const directTolerance, gatheredTolerance = 0.8, 20
	strength := float32(max(0, 10-bits.Len(uint(samples)))) / 8
	poolVariance(direct, pairs)
	poolVariance(gathered, pairs)
	for range 2 { // there and back, or light would drift one way
		for _, p := range pairs {
			alike := likeness(&l.receivers[p[0]].point, &l.receivers[p[1]].point)
			trade(&direct[p[0]], &direct[p[1]], 0.35*strength, alike*directTolerance)
			trade(&gathered[p[0]], &gathered[p[1]], 0.44*strength, alike*gatheredTolerance)
		}
		slices.Reverse(pairs)
	}
}

// likeness is high for points that lie close and face the same way, whose light can differ little but by noise.
func likeness(a, b *point) float32 {
	const usualGap, least, most = 0.4, 0.3, 30
	gap := a.position.sub(b.position)
	return larger(least, usualGap*usualGap/(gap.dot(gap)+2*positive(1-a.normal.dot(b.normal))+usualGap*usualGap/most))
}

// trade lets two texels trade up to a share of their difference, as far as
// tolerance times their variance can explain it. So no light is lost.
func trade(a, b *estimate, share, tolerance float32) {
	step, noise := b.color.sub(a.color), tolerance*(a.variance+b.variance)
	share *= noise / (noise + square(step.brightness()) + 1e-20)
	step = step.scale(share)
	// Neighbours soon share their noise, so less of it cancels than if they did not.
	kept := 1 - 0.3*share
	*a, *b = estimate{a.color.add(step), a.variance * kept}, estimate{b.color.sub(step), b.variance * kept}
}

// poolVariance shares it between neighbours, since a few samples judge their own
// badly. Most goes to the bright ones, or a lit edge would blur into its shadow.
func poolVariance(texels []estimate, pairs []pair) {
	const evenShare = 0.3
	own := make([]tally, len(texels))
	for i, e := range texels {
		own[i] = tally{count: 1, squares: square(e.color.brightness()) + 1e-12, other: e.variance}
	}
	for i, t := range pooled(own, pairs) {
		texels[i].variance = t.other * (evenShare/t.count + (1-evenShare)*own[i].squares/t.squares)
	}
}
