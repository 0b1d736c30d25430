package res

import "fmt"

// A Game is one of the two games. The zero value means not known.
type Game int

// The games.
const (
	K1 Game = 1 // Knights of the Old Republic
	K2 Game = 2 // The Sith Lords
)

// String returns "k1", "k2", or "" for the zero value.
func (g Game) String() string {
	if g == 0 {
		return ""
	}
	return fmt.Sprintf("k%d", int(g))
}

// MarshalText writes what String returns.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads what String returns, in any letter case.
func (g *Game) UnmarshalText(text []byte) error {
	for _, game := range []Game{0, K1, K2} {
		if Fold(string(text)) == game.String() {
			*g = game
			return nil
		}
	}
	return fmt.Errorf("%q is not a game: use k1 or k2", text)
}

// Title returns the game's name for people.
func (g Game) Title() string {
	if g == K2 {
		return "KotOR II"
	}
	return "KotOR"
}
