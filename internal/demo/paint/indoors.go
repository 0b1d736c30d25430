package paint

// The outpost's paints.
var (
	ivory  = color{226, 221, 208}
	slate  = color{112, 124, 140}
	coal   = color{58, 64, 76}
	orange = color{226, 118, 44}
	teal   = color{52, 140, 152}
)

// wall is 4 m wide and 3 m high: a kick plate, a stripe, and panels above.
func wall() *canvas {
	c := newCanvas(256, 256, coal.times(75))
	for x := 0; x < 256; x += 64 {
		kick := rect{x + 1, 0, 62, 34}
		c.plate(kick, slate.times(80))
		c.vent(rect{x + 12, 10, 40, 16}, 4)
		lower := rect{x + 1, 36, 62, 46}
		c.plate(lower, ivory.times(84))
		c.rivets(lower.inset(4))
	}
	c.plate(rect{0, 84, 256, 11}, orange)
	c.plate(rect{0, 96, 256, 4}, ivory)
	for i, x := range []int{-64, 64} {
		panel := rect{x + 1, 102, 126, 118}
		c.plate(panel, ivory.times(100-4*i))
		c.bevel(panel.inset(12), -11)
		c.rivets(panel.inset(5))
	}
	hatch := rect{108, 132, 40, 56}
	c.plate(hatch, ivory.times(86))
	c.vent(rect{114, 162, 28, 20}, 4)
	c.fill(rect{114, 140, 14, 6}, teal)
	c.fill(rect{132, 140, 6, 6}, orange)
	c.plate(rect{0, 222, 256, 34}, slate)
	for _, y := range []int{228, 240} { // two pipes
		c.each(rect{0, y, 256, 9}, func(_, y int, old color) color { return old.times(135 - 4*(y-5)*(y-5)) })
	}
	for x := 28; x < 256; x += 64 {
		c.plate(rect{x, 225, 8, 27}, coal.times(130))
	}
	return c.weather()
}

func upperWall() *canvas {
	c := newCanvas(128, 128, coal)
	for x := 0; x < 128; x += 32 {
		panel := rect{x + 1, 1, 30, 126}
		c.plate(panel, slate.times(128+hash(x, 1)/24))
		c.bevel(rect{x + 8, 14, 16, 100}, -16)
	}
	return c.weather()
}

// floor is four plates by four, of 1 m each.
func floor() *canvas {
	c := newCanvas(256, 256, coal)
	for i := range 16 {
		plate := rect{i%4*64 + 1, i/4*64 + 1, 62, 62}
		c.fill(plate, color{156, 164, 174}.times(92+hash(i, 7)/18))
		c.bevel(plate, 12)
		c.rivets(plate.inset(5))
		if (i+i/4)%2 == 0 {
			c.each(plate.inset(11), func(x, y int, old color) color { return old.times(tread(x, y)) })
		}
	}
	return c.weather()
}

// tread returns the brightness of a pattern of studs.
func tread(x, y int) int {
	switch x, y = (x+y/8*4)%8, y%8; {
	case x < 4 && y == 4:
		return 116
	case x < 4 && y == 3:
		return 80
	}
	return 97
}

// grating is a walkway that runs along V, with a painted line on each side.
func grating() *canvas {
	c := newCanvas(128, 128, color{104, 116, 130})
	c.each(rect{16, 0, 96, 128}, func(x, y int, old color) color {
		if x%12 < 2 || x%12 > 9 || y%8 < 3 {
			return old.times(100 + 9*(y%8/2))
		}
		return old.times(48)
	})
	c.plate(rect{16, 0, 96, 6}, slate)
	for _, x := range []int{0, 112} {
		c.fill(rect{x, 0, 16, 128}, coal.times(125))
		c.fill(rect{x + 5, 0, 6, 128}, orange)
	}
	return c.weather()
}

func ceiling() *canvas {
	c := newCanvas(128, 128, coal)
	for i := range 4 {
		panel := rect{i%2*64 + 1, i/2*64 + 1, 62, 62}
		c.plate(panel, color{176, 182, 190})
		if i == 0 {
			c.vent(panel.inset(16), 4)
		}
		c.rivets(panel.inset(5))
	}
	return c.weather()
}

func trim() *canvas {
	c := newCanvas(64, 64, color{84, 94, 110})
	c.bevel(c.all(), 14)
	return c.weather()
}

func hazard() *canvas {
	c := newCanvas(64, 64, color{238, 184, 52})
	c.each(c.all(), func(x, y int, old color) color {
		if (x+y)%32 < 16 {
			return coal
		}
		return old
	})
	return c.weather()
}

// steel reflects where its alpha is low.
func steel() *canvas {
	c := newCanvas(64, 64, color{196, 204, 214})
	c.each(c.all(), func(_, y int, old color) color { return old.times(93 + hash(0, y)/24) })
	c.alpha = func(int, int) int { return 215 }
	return c
}

// door is one leaf, which meets the other at its right edge.
func door() *canvas {
	c := newCanvas(128, 256, coal)
	c.plate(rect{0, 0, 128, 256}, slate.times(115))
	for _, panel := range []rect{{10, 36, 92, 62}, {10, 140, 92, 104}} {
		c.plate(panel, ivory)
		c.bevel(panel.inset(10), -12)
		c.rivets(panel.inset(4))
	}
	c.plate(rect{0, 106, 128, 26}, orange)
	c.each(rect{8, 110, 88, 18}, func(x, y int, old color) color {
		if (x+max(y-9, 9-y))%22 < 7 {
			return ivory
		}
		return old
	})
	c.vent(rect{14, 10, 84, 18}, 6)
	c.plate(rect{112, 0, 16, 256}, coal.times(120))
	c.fill(rect{117, 150, 5, 70}, color{120, 230, 255})
	return c.weather()
}

func crate() *canvas {
	c := newCanvas(128, 128, coal)
	c.plate(c.all(), slate.times(85))
	face := c.all().inset(12)
	c.plate(face, teal.times(115))
	for x := 28; x < 100; x += 20 {
		c.bevel(rect{x, 22, 12, 84}, -20)
	}
	c.plate(rect{36, 52, 56, 24}, ivory)
	for x := 41; x < 86; x += 4 {
		c.fill(rect{x, 57, 1 + hash(x, 3)%3, 14}, coal)
	}
	c.rivets(c.all().inset(5))
	return c.weather()
}

// screen shows a chart and lines of text.
func screen() *canvas {
	glow := color{96, 220, 255}
	c := newCanvas(128, 64, coal)
	c.fill(c.all().inset(3), color{10, 36, 56})
	c.each(rect{8, 8, 60, 48}, func(x, y int, old color) color {
		switch level := 6 + noise(x, 0, 8, 64)/7; {
		case y == level || y == level-1:
			return glow
		case y < level:
			return old.mix(glow, 70)
		case x%10 == 0 || y%12 == 0:
			return old.mix(glow, 36)
		}
		return old
	})
	for y := 10; y < 48; y += 6 {
		c.fill(rect{76, y, 14 + hash(y, 5)/9, 2}, glow.times(85))
	}
	c.fill(rect{76, 51, 44, 5}, orange.times(112))
	return c
}

func cloth() *canvas {
	c := newCanvas(64, 64, color{176, 66, 54})
	c.each(c.all(), func(x, y int, old color) color {
		if d := max(x-32, 32-x) + max(y-32, 32-y); d/3 == 7 || d < 5 {
			old = old.mix(color{236, 186, 120}, 150)
		}
		return old.times(96 + 8*((x+y)%2))
	})
	return c.weather()
}

func glass() *canvas {
	c := newCanvas(64, 64, color{176, 230, 240})
	c.alpha = func(x, y int) int {
		if streak := (x + y/2) % 64; streak/6 == 3 || streak/2 == 14 {
			return 70
		}
		return 38
	}
	return c
}

// lamp is white hot along its middle, and has its hue towards the rim.
func lamp(hue int) func() *canvas {
	return func() *canvas {
		c := newCanvas(32, 32, rgb(hue))
		c.each(c.all(), func(x, y int, old color) color {
			return old.mix(rgb(0xFFFFFF), 14*min(x, 31-x, y, 31-y))
		})
		return c
	}
}

func spark() *canvas {
	c := newCanvas(32, 32, color{})
	c.each(c.all(), func(x, y int, old color) color {
		near := max(0, 256-(x-16)*(x-16)-(y-16)*(y-16))
		return old.mix(rgb(0xFFFFFF), near*near*near>>16)
	})
	return c
}

// reflection is six faces of a dim room with bands of light.
func reflection() *canvas {
	const side = 32
	c := &canvas{width: side, height: 6 * side, colors: make([]color, 6*side*side)}
	for i := range c.colors {
		c.colors[i] = slate.mix(rgb(0xFFFFFF), 2*noise(i%side, i/side, 8, side)-220)
	}
	return c
}
