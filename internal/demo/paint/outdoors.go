package paint

// paving is courses of sandstone, 4 m square.
func paving() *canvas {
	c := newCanvas(256, 256, color{128, 112, 98})
	for row := range 8 {
		for column := range 4 {
			slab := rect{column*64 + row%2*32 + 1, row*32 + 1, 62, 30}
			c.fill(slab, color{226, 204, 172}.mix(color{196, 172, 152}, hash(column, row+9)))
			c.bevel(slab, 7)
		}
	}
	c.mottle(4, 4)
	return c.weather()
}

func leaves() *canvas {
	c := newCanvas(128, 128, color{38, 84, 56})
	for i := range 1100 {
		green := color{62, 132, 72}.mix(color{156, 196, 92}, hash(i, 3)*i/1100)
		c.each(rect{hash(i, 1), hash(i, 2), 7, 7}, func(x, y int, old color) color {
			if (x-3)*(x-3)+(y-3)*(y-3)+(x-3)*(y-3)*(i%3-1) > 7 {
				return old
			}
			return green.times(85 + 5*y)
		})
	}
	return c
}

func water() *canvas {
	c := newCanvas(64, 64, color{44, 150, 186})
	c.each(c.all(), func(x, y int, old color) color {
		n := noise(x, y, 8, 64)
		return old.mix(color{190, 240, 250}, 130-5*max(n-128, 128-n))
	})
	return c
}

// The sky is a panorama at dusk, all the way round. Its height covers from 15
// degrees below the horizon to 75 above.
const (
	skyWidth, skyHeight = 1024, 256
	horizon             = 43
)

func sky() *canvas {
	c := newCanvas(skyWidth, skyHeight, color{})
	bands := []color{rgb(0xFFC27A), rgb(0xF0907A), rgb(0xA070A0), rgb(0x545898), rgb(0x2E3C78), rgb(0x1A2452), rgb(0x141C44)}
	for y := range skyHeight {
		up := max(0, y-horizon) * 256 * (len(bands) - 2) / (skyHeight - horizon)
		c.fill(rect{0, y, skyWidth, 1}, bands[up>>8].mix(bands[up>>8+1], up&255))
	}
	for i := range 420 {
		star := rect{hash(i, 11)*4 + i%4, 130 + hash(i, 12)*110/256, 1, 1}
		c.each(star, func(_, _ int, old color) color { return old.mix(rgb(0xFFFFFF), (star.y-120)*hash(i, 13)/160) })
	}
	planet(c, 320, 118, 30)
	planet(c, 250, 132, 7)
	c.each(rect{0, horizon, skyWidth, 96}, func(x, y int, old color) color {
		cloud := (2*noise(x, y*8, 64, skyWidth) + noise(x, y*6, 16, skyWidth)) / 3
		return old.mix(rgb(0xFFD2B0), (cloud-140)*min(y, 96-y)/22)
	})
	for i, rock := range []color{rgb(0xB87884), rgb(0x7C5878), rgb(0x4A3C5C)} {
		for x := range skyWidth {
			mesa := min(170, noise(x, 200*i, 32, skyWidth)) + noise(x, 99*i, 8, skyWidth)/6
			c.fill(rect{x, 0, 1, horizon + 4 - 9*i + mesa/7}, rock)
		}
	}
	return c
}

// planet paints a banded globe that is lit from the lower left.
func planet(c *canvas, middleX, middleY, radius int) {
	// The panorama is stretched sideways, the more the higher it is.
	wide := radius * 9 / 8
	c.each(rect{middleX - wide, middleY - radius, 2 * wide, 2 * radius}, func(x, y int, old color) color {
		u, v := (x-wide)*256/wide, (y-radius)*256/radius
		inside := (256*256 - u*u - v*v) * radius / 512
		face := rgb(0xF8E2C8).mix(rgb(0xD08C78), noise(0, (y*4+x+64)/2, 8, 256))
		lit := 330 - ((u+170)*(u+170)+(v+110)*(v+110))/420
		return old.mix(old.times(88).mix(face, lit), inside)
	})
}
