package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/kotorkit/kotorkit/res"
)

// notes are what a package tells a player: a title, and then paragraphs.
type notes []string

func (p *pack) notes() notes {
	title := oneLine(p.title)
	gameName, settingsFile := "Knights of the Old Republic", "swkotor.ini"
	if p.game == res.K2 {
		gameName, settingsFile = gameName+" II", "swkotor2.ini"
	}
	var effects []string
	for _, module := range p.modules() {
		effect := fmt.Sprintf("This package adds the module %s to %s.", module.name, gameName)
		if module.extension != nil {
			effect = fmt.Sprintf("This package adds to your copy of %s, a module of %s.", module.name, gameName)
		} else if module.replacesGameModule() {
			effect = fmt.Sprintf("This package replaces %s, one of the modules of %s, and with it any other mod's changes to that module.", module.name, gameName)
		}
		add(&effects, effect)
	}
	n := notes{
		title,
		strings.Join(effects, " "),
		"To install it, unzip it, put HoloPatcher or TSLPatcher beside the folder tslpatchdata, run that program, and choose the game's folder.",
	}
	if len(p.patches) > 0 {
		n = append(n, p.patchNotes()...)
	}
	if p.game == res.K2 {
		n = append(n, p.workshopNote())
	}
	return append(n, fmt.Sprintf("To go straight there, put EnableCheats=1 under [Game Options] in %s, load a game, press the backquote key, and enter: warp %s", settingsFile, p.name))
}

// patchNotes tell what holds for a package that changes the player's own modules.
func (p *pack) patchNotes() notes {
	n := notes{
		"The installer offers several setups: choose the one that names your program. HoloPatcher 1.60 is the best choice. " +
			"Later versions cannot change what a .mod file holds. Where they would have to, they report an error with Use_v1_60 in it: restore their backup then.",
		fmt.Sprintf("It changes your copy of %s, so install it after the Community Patch and any other mod of the same places. ", p.patchedModules()) +
			"A saved game keeps its own copy of each module that it has visited, so play from a save that has not been there yet.",
		"Before you install another version, restore the installer's backup. HoloPatcher adds nothing twice if you run it again, but TSLPatcher does.",
	}
	var lost []string
	for _, other := range p.patches {
		lost = append(lost, other.lostOfCommunityPatch()...)
	}
	if slices.ContainsFunc(p.patches, func(other *patch) bool { return other.ofArea != nil }) {
		n = append(n, "Files in Override that would hide the changes are replaced, or renamed to old_NAME. After restoring a backup, give those their names back. "+
			"If the installer warns that a file there is shadowing this mod, another mod's change to that file is lost.")
	}
	if len(lost) > 0 {
		n = append(n, "This package was made without the Community Patch, and undoes its changes to "+strings.Join(lost, ", ")+". All its others stay.")
	}
	return n
}

func (n notes) text() []byte { return []byte(strings.Join(n, "\r\n\r\n") + "\r\n") }

func (n notes) rtf() []byte {
	out := []byte(`{\rtf1\ansi\ansicpg1252\uc1\deff0{\fonttbl{\f0\fswiss Arial;}}` + "\r\n")
	out = fmt.Appendf(out, `{\b\fs28 %s}\par\fs20`+"\r\n", rtfText(n[0]))
	for _, paragraph := range n[1:] {
		out = fmt.Appendf(out, `\par %s\par`+"\r\n", rtfText(paragraph))
	}
	return append(out, "}\r\n"...)
}

// rtfText writes all that is not plain ASCII by its number, so no name becomes markup.
func rtfText(text string) []byte {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '\\' || unit == '{' || unit == '}':
			out = fmt.Appendf(out, `\'%02x`, unit)
		case unit < ' ' || unit > '~':
			out = fmt.Appendf(out, `\u%d?`, int16(unit))
		default:
			out = append(out, byte(unit))
		}
	}
	return out
}
