package geom

// Clip appends to out the part of a convex polygon where normal·p is at least
// offset, with its corners in the same order. out must not overlap polygon.
func Clip(out, polygon []Vec3, normal Vec3, offset float64) []Vec3 {
	if len(polygon) == 0 {
		return out
	}
	from := polygon[len(polygon)-1]
	fromSide := normal.Dot(from) - offset
	for _, to := range polygon {
		toSide := normal.Dot(to) - offset
		if fromSide*toSide < 0 {
			out = append(out, Lerp(from, to, fromSide/(fromSide-toSide)))
		}
		if toSide >= 0 {
			out = append(out, to)
		}
		from, fromSide = to, toSide
	}
	return out
}
