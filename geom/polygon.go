package geom

// Clip appends to out the part of a convex polygon where normal·p is at least
// offset, with its corners in the same order. out must not overlap polygon. It is
// one step of Sutherland-Hodgman clipping.
func Clip(out, polygon []Vec3, normal Vec3, offset float64) []Vec3 {
	if len(polygon) == 0 {
		return out
	}
	side := func(p *Vec3) float64 { return normal[0]*p[0] + normal[1]*p[1] + normal[2]*p[2] - offset }
	from := &polygon[len(polygon)-1]
	fromSide := side(from)
	for i := range polygon {
		to := &polygon[i]
		toSide := side(to)
		if fromSide*toSide < 0 {
			out = append(out, lerp(from, to, fromSide/(fromSide-toSide)))
		}
		if toSide >= 0 {
			out = append(out, *to)
		}
		from, fromSide = to, toSide
	}
	return out
}
