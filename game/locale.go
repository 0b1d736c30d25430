package game

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

var badCodePage = diag.Kind{
	ID: "bad-code-page", Severity: diag.Warning,
	Meaning: "The game's code page, which is kept in kotorkit.json in its folder, cannot be read or is not one of Windows's.",
	Remedy:  "Set it with `kotorkit games --code-page N`: 1251 for Russian, 1250 for Czech or Hungarian, 0 for the language's usual one.",
}

// A Locale is the language of a game's text, with its code page.
type Locale = tlk.Locale

// Locale returns that of the game, which may be nil. Without a talk table it is English.
func (inst *Installation) Locale() Locale {
	if inst == nil {
		return Locale{}
	}
	locale := Locale{CodePage: inst.settings.CodePage}
	if talk, err := inst.talk(); err == nil {
		locale.Language = talk.Language
	}
	return locale
}

// settingsName is the file, in the game's folder, with what nothing else there tells.
const settingsName = "kotorkit.json"

type settings struct {
	CodePage int            `json:"code_page"`
	Unknown  jsontext.Value `json:",embed"`
}

func (inst *Installation) readSettings() {
	file, ok := inst.root.find(settingsName)
	if !ok {
		return
	}
	data, err := jsonfile.Read(file.path)
	if err == nil {
		err = jsonfile.Decode(data, &inst.settings)
	}
	if err = cmp.Or(err, tlk.CheckCodePage(inst.settings.CodePage)); err != nil {
		inst.settings = settings{}
		inst.findings.Add(badCodePage.Wrap(file.path, err))
	}
	inst.findings.Add(jsonfile.CheckKeys(file.path, &inst.settings)...)
}

// SetCodePage records the code page of a fan translation, whose talk table names
// another language than its own. Zero removes it. It holds when the game is next opened.
func (inst *Installation) SetCodePage(ctx context.Context, codePage int) error {
	file, _ := inst.root.find(settingsName)
	path := cmp.Or(file.path, filepath.Join(inst.Dir, settingsName))
	if err := tlk.CheckCodePage(codePage); err != nil {
		return badCodePage.Wrap(path, err).WithSeverity(diag.Error)
	}
	data, err := jsonfile.Encode(settings{codePage, inst.settings.Unknown})
	if err != nil {
		return err
	}
	return safefile.WriteData(ctx, path, res.Memory(data))
}
