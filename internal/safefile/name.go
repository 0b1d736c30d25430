package safefile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// IsPortable reports whether name can be one file's name on every system: it
// holds no path, and is no Windows device. The answer is the same on all
// systems, so that a kit made on one unpacks on another.
func IsPortable(name string) bool {
	if name == "" || len(name) > 200 || !utf8.ValidString(name) || strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
		return false
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == 0x7f || strings.ContainsRune(`/\:*?"<>|`, r) }) {
		return false
	}
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	stem = strings.TrimRight(stem, " ")
	if port := []rune(stem); len(port) == 4 && strings.ContainsRune("0123456789¹²³", port[3]) {
		return string(port[:3]) != "com" && string(port[:3]) != "lpt"
	}
	return !slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem)
}
