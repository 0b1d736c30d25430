// Package txi reads and edits TXI, the text that tells the engine how to use a
// texture: one directive a line, each a keyword and its values.
//
// The order of lines matters, and some directives go on over several lines, so
// the text is never rebuilt: an edit changes one word and keeps the rest.
package txi

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// Value returns the first value of a directive, whose keyword is given in lower
// case. Where a directive is repeated the last wins.
func Value(data []byte, keyword string) (value string, found bool) {
	for _, words := range text.Words(data) {
		if len(words) > 1 && res.Fold(words[0]) == keyword {
			value, found = words[1], true
		}
	}
	return value, found
}

// Number returns the value of a directive that takes a number, or else 0.
func Number(data []byte, keyword string) float64 {
	value, _ := Value(data, keyword)
	if number, err := strconv.ParseFloat(value, 32); err == nil && number > -1e9 && number < 1e9 {
		return number
	}
	return 0
}

// Frames returns the columns and rows of an animation's grid of frames. It
// fails unless the text describes such an animation.
func Frames(data []byte) (columns, rows int, ok bool) {
	if procedure, _ := Value(data, "proceduretype"); res.Fold(procedure) != "cycle" {
		return 0, 0, false
	}
	return max(1, int(Number(data, "numx"))), max(1, int(Number(data, "numy"))), true
}

// reference returns the texture that a line's words name, in lower case, or "".
func reference(words []string) string {
	if len(words) < 2 {
		return ""
	}
	switch res.Fold(words[0]) {
	case "envmaptexture", "bumpyshinytexture", "bumpmaptexture", "bumpreplacementtexture":
		if name := res.Fold(words[1]); name != "null" {
			return name
		}
	}
	return ""
}

// References returns the other textures that the text names: in lower case, in
// the text's order, each once.
func References(data []byte) []string {
	var names []string
	seen := map[string]bool{}
	for _, words := range text.Words(data) {
		if name := reference(words); name != "" && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// Rename returns the text with each of its [References] replaced by what rename
// makes of it. A name stays as it is written if rename is nil, or gives "" or
// the same name. A byte-order mark and UTF-16, which the engine misreads, go.
func Rename(data []byte, rename func(name string) string) []byte {
	data = text.Decode(data)
	if rename == nil {
		return data
	}
	out := make([]byte, 0, len(data))
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		if name := reference(words); name != "" {
			if renamed := rename(name); renamed != "" && renamed != name {
				values := strings.Index(line, words[0]) + len(words[0])
				line = line[:values] + strings.Replace(line[values:], words[1], renamed, 1)
			}
		}
		out = append(out, line...)
	}
	return out
}

// CRLF returns the text with the line ends that it has inside the game's TPC files.
func CRLF(data []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
}

// Begins reports whether data starts, after any blanks, with a known directive.
// That tells a TPC's text from pixels that happen to be letters.
func Begins(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n")
	end := bytes.IndexAny(data[:min(len(data), longestKeyword+1)], " \t")
	return end > 0 && slices.Contains(keywords, res.Fold(string(data[:end])))
}

const longestKeyword = len("bumpreplacementtexture")

var keywords = []string{
	"alphamean", "arturoheight", "arturowidth", "baselineheight", "blending", "bumpintensity",
	"bumpmapscaling", "bumpmaptexture", "bumpreplacementtexture", "bumpyshinytexture", "candownsample",
	"caretindent", "channelscale", "channeltranslate", "clamp", "codepage", "cols", "compresstexture",
	"controllerscript", "cube", "dbmapping", "decal", "defaultbpp", "defaultheight", "defaultwidth",
	"distort", "distortangle", "distortionamplitude", "downsamplefactor", "downsamplemax",
	"downsamplemin", "envmapalpha", "envmaptexture", "filerange", "filter", "fontheight", "fontwidth",
	"fps", "gamma", "isbumpmap", "isdiffusebumpmap", "isenvironmentmapped", "islightmap",
	"isspecularbumpmap", "lowerrightcoords", "maptexelstopixels", "mipmap", "numchars",
	"numcharspersheet", "numx", "numy", "ondemand", "priority", "proceduretype", "renderbmlmtype",
	"rows", "spacingb", "spacingr", "specularcolor", "speed", "temporary", "texturewidth", "unique",
	"upperleftcoords", "useglobalalpha", "wateralpha", "waterheight", "waterwidth", "xbox_downsample",
}
