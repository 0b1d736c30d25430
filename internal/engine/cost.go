package engine

import "fmt"

const (
	// MaxRoomListSize is how many bytes of the area's message, whose ring holds
	// 64 KiB, the ARE's list of rooms may take.
	MaxRoomListSize = 48 << 10
	// MaxAreaMessageSize is what the rooms and the objects in that message may take
	// together. The rest of the ring is for the area's settings and other messages.
	MaxAreaMessageSize = 60 << 10
	// MaxK1Textures leaves 500 of K1's 5,000 texture names to the interface and to creatures.
	MaxK1Textures = 4500
	// RetailRooms is the length of the longest layout known among the games' own.
	RetailRooms = 53
)

// A Cost is what the game holds in memory of an area's rooms, all of which it
// loads on entry. Creatures, doors and placeables come on top.
type Cost struct {
	Rows         int   `json:"rows"` // of the LYT
	Meshes       int   `json:"meshes"`
	ModelBytes   int64 `json:"model_bytes"`
	Textures     int   `json:"textures"` // with lightmaps
	TextureBytes int64 `json:"texture_bytes"`
	// RetailRows is [RetailRooms], for comparison.
	RetailRows int `json:"retail_rows"`
}

// The games have 2 GB of addresses. They keep models and textures, and the
// graphics driver a second copy, so these leave half of it free.
const heavyBytes, heavyRows = 400 << 20, 20 * RetailRooms

// IsHeavy reports whether the area is within sight of what a 32-bit process can hold.
func (c Cost) IsHeavy() bool { return c.ModelBytes+c.TextureBytes > heavyBytes || c.Rows > heavyRows }

func (c Cost) String() string {
	return fmt.Sprintf("layout rows %d (the largest retail area has %d), meshes %d, models %.1f MB, textures %d in %.1f MB",
		c.Rows, c.RetailRows, c.Meshes, float64(c.ModelBytes)/1e6, c.Textures, float64(c.TextureBytes)/1e6)
}
