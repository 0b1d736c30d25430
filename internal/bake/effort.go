package bake

// shareEffort gives most samples to the texels that the filter can do least for,
// and fewest to those that faces barely touch.
func (l *Layout) shareEffort() {
	l.effort = make([]float32, len(l.receivers))
	for _, p := range l.pairs {
		l.effort[p[0]]++
		l.effort[p[1]]++
	}
	for i, neighbours := range l.effort {
		l.effort[i] = float32(l.receivers[i].count) / 4 * sqrt(9/(1+smaller(neighbours, 8)))
	}
}

// effortByNoise returns each texel's share of further samples, with the sum of the layout's
// effort. It follows how far the samples in and around the texel differ in sRGB (Neyman
// allocation), and how unsure they are whether it is buried.
func (l *Layout) effortByNoise(b *batch) []float32 {
	const (
		dark                   = 0.003 // below which sRGB is linear
		maxVariance, maxEffort = 4, 32
		buriedVariance         = 0.5
	)
	own := make([]tally, len(l.receivers))
	for i := range own {
		all, _ := b.total(&l.receivers[i])
		each := 1 / float32(all.samples)
		direct, gathered := all.direct.brightness()*each, all.gathered.brightness()*each
		squares := (b.squares[i].direct+b.squares[i].gathered)*each + 2*direct*gathered
		own[i] = tally{1, direct + gathered, squares, smaller(float32(all.backs)*each, 1)}
	}
	effort := make([]float32, len(own))
	var total, wanted float32
	for i, t := range pooled(own, l.pairs) {
		mean, backs := t.brightness/t.count, t.other/t.count
		// The square root stands for sRGB, and what is above 1 is clipped.
		variance := positive(t.squares/t.count-mean*mean) / ((mean + dark) * square(square(larger(mean, 1))))
		variance = smaller(variance, maxVariance) + buriedVariance*backs*positive(1-backs) + 1e-6
		// A power above a half makes up for the samples that were spread evenly.
		effort[i] = l.effort[i] * sqrt(variance*sqrt(variance))
		total, wanted = total+effort[i], wanted+l.effort[i]
	}
	for i := range effort {
		effort[i] = smaller(effort[i]*wanted/total, maxEffort)
	}
	return effort
}

// shareOut returns each receiver's number of samples. What rounding leaves goes to the next.
func shareOut(effort []float32, samples float32, least int32) []int32 {
	counts, left := make([]int32, len(effort)), float32(0.5)
	for i := range effort {
		left += effort[i] * samples
		counts[i], left = max(least, int32(left)), fraction(left)
	}
	return counts
}
